package org.octgrader.cohort.state;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.octgrader.cohort.archive.ScanItem;
import org.octgrader.errors.InputException;
import org.octgrader.errors.UnsupportedInputException;

/**
 * Keeps one archive's results from being replaced by another's. An archive may be moved, or be named by a manifest
 * instead of its folder, so a new source is accepted where most of its files are those that were graded before.
 */
record ArchiveCheck(CohortState state) {
    private static final int FILES_COMPARED = 9;
    private static final String SHARED = " FROM plan WHERE file IN (SELECT file FROM files)";

    /** Records the source of the present plan as the folder's own, or refuses it. */
    void claim(Path source) throws IOException {
        String place = state.pseudonyms().digest("source", source.toRealPath().toString());
        Optional<String> earlier = state.database
                .select("SELECT digest FROM source")
                .mapTo(String.class)
                .findFirst();
        long stored = state.number("SELECT count(DISTINCT file) FROM files");
        if (earlier.equals(Optional.of(place))) {
            return;
        }
        // Format 1 recorded no source. Its files may have changed where they lie, so only their names can be asked for.
        if (stored > 0 && !(sharesMostNames(stored) && (earlier.isEmpty() || sharesMostContent()))) {
            throw new UnsupportedInputException(
                    state.folder.toString(),
                    "holds the results of another archive, which these would replace",
                    "Name another folder for the results");
        }
        state.database.useTransaction(database -> {
            database.execute("DELETE FROM source");
            database.execute("INSERT INTO source VALUES (?)", place);
        });
    }

    private boolean sharesMostNames(long stored) {
        return 2 * state.number("SELECT count(*)" + SHARED)
                > Math.min(stored, state.number("SELECT count(*) FROM plan"));
    }

    // Exports are often numbered alike. In the order of their pseudonyms, the first files are a fair sample.
    private boolean sharesMostContent() {
        List<Boolean> same = state.database
                .select("SELECT *" + SHARED + " ORDER BY file LIMIT " + FILES_COMPARED)
                .map((row, context) -> wasGraded(row.getString("file"), Plan.item(row)))
                .list();
        return 2 * same.stream().filter(Boolean::booleanValue).count() > same.size();
    }

    private boolean wasGraded(String file, ScanItem item) {
        try {
            String content = new Fingerprints(state.pseudonyms()).content(item);
            return state.number("SELECT count(*) FROM files WHERE file = ? AND content = ?", file, content) > 0;
        } catch (InputException e) {
            return false;
        }
    }
}
