package org.octgrader.annotate.study;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.octgrader.annotate.storage.Catalog;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Refusal;
import org.octgrader.annotate.storage.ScanLinks;
import org.octgrader.annotate.storage.Workspace;
import org.octgrader.io.LabelTables;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/** Writes the tables that {@code oct agreement}, {@code oct evaluate} and {@code oct train} read. Thread-safe. */
public final class Export {
    private static final String GRADES = "grades.csv";
    private static final String REFERENCE = "reference.csv";
    private static final String TRAINING = "training.csv";
    private static final String EXTENTS = "extents.csv";
    // The trainer copies this column into the model card, to say whose labels the figures rest on.
    private static final String BASIS = "biomarker_source";

    /**
     * What was written. The first four numbers count each table's rows.
     *
     * @param folder where the tables are, on the server
     * @param unsettled the graded B-scans and volumes whose vote is undecided
     * @param unreadable the numbers of the graded scans that cannot be read, and so are not in the training table
     * @param ownLabels the group's own labels, which a command reads only when they are named
     */
    public record Result(
            int grades,
            int reference,
            int training,
            int extents,
            String folder,
            long unsettled,
            List<Integer> unreadable,
            List<String> ownLabels) {}

    private final Workspace workspace;
    private final Database database;
    private final Catalog catalog;
    private final GradedItems items;
    private final Protocols protocols;

    Export(Workspace workspace, Database database, Catalog catalog, GradedItems items, Protocols protocols) {
        this.workspace = workspace;
        this.database = database;
        this.catalog = catalog;
        this.items = items;
        this.protocols = protocols;
    }

    /** Replaces every table, even with an empty one, so that none is left from an earlier state of the study. */
    public synchronized Result write() throws IOException {
        catalog.refresh(Catalog.Listener.NONE);
        List<GradedItem> all = items.all();
        ScanLinks links = new ScanLinks(workspace, database);
        Map<String, Boolean> linked = new HashMap<>();
        List<GradedItem> readable = new ArrayList<>();
        Set<Integer> unreadable = new TreeSet<>();
        for (GradedItem item : all) {
            String image = item.key().image();
            if (!linked.containsKey(image)) {
                linked.put(image, links.link(image, item.volume()));
            }
            if (linked.getOrDefault(image, false)) {
                readable.add(item);
            } else {
                unreadable.add(item.volume());
            }
        }
        return new Result(
                write(GRADES, all.stream().flatMap(Export::independentRows)),
                write(REFERENCE, all.stream().flatMap(Export::referenceRow)),
                write(TRAINING, readable.stream().flatMap(Export::trainingRows)),
                writeExtents(readable),
                workspace.own("").toString(),
                all.stream()
                        .filter(item -> item.complete() && item.isUnsettled())
                        .count(),
                List.copyOf(unreadable),
                OwnLabels.load(database).stream().map(ProtocolLabel::code).toList());
    }

    /** Exports anew, and returns one of the tables. */
    public synchronized byte[] download(String name) throws IOException {
        if (!List.of(GRADES, REFERENCE, TRAINING, EXTENTS).contains(name)) {
            throw new Refusal(Refusal.Kind.MISSING, "There is no such table.");
        }
        write();
        return Files.readAllBytes(workspace.own(name));
    }

    static Stream<LabelRow> independentRows(GradedItem item) {
        return item.independentGrades().stream().map(grade -> item.row(grade, Map.of()));
    }

    private static Stream<LabelRow> referenceRow(GradedItem item) {
        return item.reference().map(verdict -> item.row(verdict, Optional.empty(), basisOf(verdict))).stream();
    }

    // Where the graders differ, one row holds the verdict. The trainer's own vote would count a tie as present.
    private static Stream<LabelRow> trainingRows(GradedItem item) {
        Verdict verdict = item.verdict();
        return switch (verdict.basis()) {
            case SINGLE, UNANIMOUS -> item.grades().stream().map(grade -> item.row(grade, basisOf(verdict)));
            case MAJORITY, ADJUDICATED, UNSETTLED -> Stream.of(item.row(verdict, Optional.empty(), basisOf(verdict)));
        };
    }

    private static Map<String, String> basisOf(Verdict verdict) {
        return Map.of(BASIS, verdict.basis().word);
    }

    private int write(String name, Stream<LabelRow> rows) throws IOException {
        LabelTable table = new LabelTable(name, protocols.columns(), rows.toList());
        LabelTables.write(table, workspace.own(name));
        return table.rows().size();
    }

    private int writeExtents(List<GradedItem> readable) throws IOException {
        StringBuilder table = new StringBuilder();
        int rows = ExtentTable.write(readable, table);
        Path draft = Files.writeString(workspace.own("." + EXTENTS), table);
        Files.move(draft, workspace.own(EXTENTS), StandardCopyOption.ATOMIC_MOVE);
        return rows;
    }
}
