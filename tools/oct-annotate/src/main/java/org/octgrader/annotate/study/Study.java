package org.octgrader.annotate.study;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.annotate.storage.Catalog;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Pixels;
import org.octgrader.annotate.storage.Refusal;
import org.octgrader.annotate.storage.Settings;
import org.octgrader.annotate.storage.Workspace;
import org.octgrader.grading.BScanGrade;

/**
 * Everything that one folder's grading is made of. It owns the database, the folder's lock and the ranking thread. Its
 * parts are thread-safe.
 */
public final class Study implements Closeable {
    /** What the user chose at this start. Where a value is null, or there are no labels, the stored choice holds. */
    public record Choices(
            @Nullable Integer gradersPerScan,
            @Nullable Boolean picturesApart,
            @Nullable Boolean extents,
            OwnLabels ownLabels) {}

    public final Workspace workspace;
    public final Database database;
    public final Settings settings;
    public final Protocols protocols;
    public final Adviser adviser;
    public final Pixels pixels;
    public final Catalog catalog;
    public final ScanList scans;
    public final Tasks tasks;
    public final Assignments assignments;
    public final Grades grades;
    public final Disputes disputes;
    public final Progress progress;
    public final Export export;
    private final GradedItems items;
    private final CertaintyRanking ranking;

    /** Opens or makes the study of a folder. It reads no scan yet. */
    public Study(Path folder, Choices choices, Adviser adviser, InstantSource clock) throws IOException {
        this.adviser = adviser;
        workspace = new Workspace(folder);
        try {
            database = open(workspace.own("grades.sqlite"), choices, folder);
        } catch (IOException | RuntimeException e) {
            workspace.close();
            throw e;
        }
        settings = new Settings(database);
        protocols = Protocols.of(OwnLabels.load(database), settings.extents());
        pixels = new Pixels(workspace, database);
        ranking = new CertaintyRanking(database, settings, pixels, adviser);
        catalog = new Catalog(workspace, database, settings, ranking::catchUp);
        scans = new ScanList(database);
        items = new GradedItems(database, settings, protocols);
        tasks = new Tasks(database, adviser);
        disputes = new Disputes(database, items, clock);
        assignments = new Assignments(database, settings, tasks, disputes, adviser, clock);
        grades = new Grades(database, protocols, tasks, adviser, clock);
        progress = new Progress(database, settings);
        export = new Export(workspace, database, catalog, items, protocols);
    }

    private static Database open(Path file, Choices choices, Path folder) throws IOException {
        Database database = new Database(file);
        try {
            choices.ownLabels().store(database, folder.toString());
            Settings settings = new Settings(database);
            Optional.ofNullable(choices.gradersPerScan()).ifPresent(settings::gradersPerScan);
            Optional.ofNullable(choices.picturesApart()).ifPresent(settings::picturesApart);
            Optional.ofNullable(choices.extents()).ifPresent(settings::extents);
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /**
     * Returns what the model says of a task that is on its grader's screen. The help is recorded before it is given, so
     * the mark on their grades never rests on what a page reports.
     */
    public Suggestion suggest(int grader, int item) {
        Task task = tasks.get(grader, item);
        Integer bScan = task.bScan();
        if (!task.suggested() || bScan == null) {
            throw new Refusal(Refusal.Kind.MISSING, "There is no suggestion for this.");
        }
        BScanGrade grade = adviser.model().apply(pixels.bScan(task.scan().id(), bScan));
        grades.recordHelp(grader, task);
        return Suggestion.of(grade, protocols.bScan());
    }

    /** Returns the agreement on B-scans and then that on whole volumes. */
    public List<LiveAgreement> agreement() {
        Map<Boolean, List<GradedItem>> byLevel =
                items.all().stream().collect(Collectors.partitioningBy(GradedItem::isVolume));
        return Stream.of(false, true)
                .map(volumes -> LiveAgreement.of(byLevel.getOrDefault(volumes, List.of())))
                .toList();
    }

    @Override
    public void close() throws IOException {
        try (workspace;
                database) {
            ranking.close();
        }
    }
}
