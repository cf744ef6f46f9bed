package org.octgrader.annotate;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;

/** Everything that one folder's grading is made of. It owns the database, the folder's lock and the ranking thread. */
final class Study implements Closeable {
    final Workspace workspace;
    final Database database;
    final Settings settings;
    final Assistance assistance;
    final Pixels pixels;
    final Catalog catalog;
    final Assignments assignments;
    final Grades grades;
    final Progress progress;
    final Export export;
    private final CertaintyRanking ranking;

    Study(Path folder, Assistance assistance, InstantSource clock) throws IOException {
        this.assistance = assistance;
        workspace = new Workspace(folder);
        try {
            database = new Database(workspace.own("grades.sqlite"));
        } catch (IOException | RuntimeException e) {
            workspace.close();
            throw e;
        }
        settings = new Settings(database);
        pixels = new Pixels(workspace, database);
        ranking = new CertaintyRanking(database, settings, pixels, assistance);
        catalog = new Catalog(workspace, database, settings, ranking::catchUp);
        assignments = new Assignments(database, settings, assistance, clock);
        grades = new Grades(database, clock);
        progress = new Progress(database, settings);
        export = new Export(workspace, database, catalog);
    }

    /** Returns what the model says of a task, where suggestions are on. */
    Optional<Suggestion> suggestion(Task task) {
        Integer bScan = task.bScan();
        return !assistance.suggestions() || bScan == null
                ? Optional.empty()
                : pixels.of(task.scan().id())
                        .map(volume -> Suggestion.of(
                                assistance.model().apply(volume.bScans().get(bScan))));
    }

    @Override
    public void close() throws IOException {
        try (workspace;
                database) {
            ranking.close();
        }
    }
}
