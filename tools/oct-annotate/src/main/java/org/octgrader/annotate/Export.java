package org.octgrader.annotate;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.octgrader.io.LabelTables;
import org.octgrader.labels.LabelTable;

/** Writes the label tables that {@code oct agreement} and {@code oct train} read. Thread-safe. */
final class Export {
    static final String GRADES = "grades.csv";
    static final String TRAINING = "training.csv";

    /**
     * What was written.
     *
     * @param folder where the tables are, on the server
     * @param grades the rows of {@link #GRADES}: every grade made without a model's help
     * @param training the rows of {@link #TRAINING}: every grade whose scan can be read
     * @param unreadable the numbers of the graded scans that cannot
     */
    record Result(String folder, int grades, int training, List<Integer> unreadable) {}

    private final Workspace workspace;
    private final Database database;
    private final Catalog catalog;

    Export(Workspace workspace, Database database, Catalog catalog) {
        this.workspace = workspace;
        this.database = database;
        this.catalog = catalog;
    }

    synchronized Result write() throws IOException {
        catalog.refresh((done, all) -> {});
        List<StoredGrade> grades = StoredGrade.all(database);
        if (grades.isEmpty()) {
            throw new BadRequestResponse("Nothing has been graded yet.");
        }
        ScanLinks links = new ScanLinks(workspace, database);
        Map<Integer, Boolean> linked = new HashMap<>();
        for (StoredGrade grade : grades) {
            if (!linked.containsKey(grade.file())) {
                linked.put(grade.file(), links.link(grade));
            }
        }
        Predicate<StoredGrade> readable = grade -> linked.getOrDefault(grade.file(), false);
        return new Result(
                workspace.own("").toString(),
                write(GRADES, grades.stream().filter(grade -> !grade.assisted())),
                write(TRAINING, grades.stream().filter(readable)),
                grades.stream()
                        .filter(readable.negate())
                        .map(StoredGrade::volume)
                        .distinct()
                        .toList());
    }

    /** Returns a table as it was last written. */
    byte[] read(String name) throws IOException {
        if (!List.of(GRADES, TRAINING).contains(name) || !Files.exists(workspace.own(name))) {
            throw new NotFoundResponse("There is no such table. Export first.");
        }
        return Files.readAllBytes(workspace.own(name));
    }

    private int write(String name, Stream<StoredGrade> grades) throws IOException {
        LabelTable table = StoredGrade.table(name, grades);
        LabelTables.write(table, workspace.own(name));
        return table.rows().size();
    }
}
