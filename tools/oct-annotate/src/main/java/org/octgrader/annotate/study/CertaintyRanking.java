package org.octgrader.annotate.study;

import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Pixels;
import org.octgrader.annotate.storage.Settings;
import org.octgrader.grading.BScanGrade;
import org.octgrader.scan.OctVolume;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the model over every B-scan in the background, for least-certain-first order. Thread-safe. */
final class CertaintyRanking implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CertaintyRanking.class);
    private static final String RANKED_BY = "ranked_by";

    private final Database database;
    private final Pixels pixels;
    private final Adviser adviser;
    private final ExecutorService worker = Executors.newSingleThreadExecutor();
    private volatile boolean closed;

    CertaintyRanking(Database database, Settings settings, Pixels pixels, Adviser adviser) {
        this.database = database;
        this.pixels = pixels;
        this.adviser = adviser;
        if (adviser.ranks() && !settings.get(RANKED_BY).equals(Optional.of(adviser.modelId()))) {
            database.update("UPDATE item SET certainty = NULL");
            settings.set(RANKED_BY, adviser.modelId());
        }
    }

    /**
     * Returns how far the most doubtful label is from a probability of a half: 0 at a toss-up, 1 when sure or when the
     * B-scan is ungradable. Labels that are not assessed count, as they are the ones most in need of grades.
     */
    static double certainty(BScanGrade grade) {
        return grade.labels().stream()
                .map(grade::finding)
                .flatMapToDouble(finding -> finding.rawProbability().stream())
                .map(probability -> Math.abs(2 * probability - 1))
                .min()
                .orElse(1);
    }

    /** Starts on the B-scans that have no rank yet. */
    void catchUp() {
        if (adviser.ranks()) {
            worker.execute(() -> {
                try {
                    database.numbers("SELECT DISTINCT volume FROM item WHERE certainty IS NULL AND NOT whole").stream()
                            .takeWhile(volume -> !closed)
                            .forEach(volume -> pixels.of(volume).ifPresent(decoded -> rank(volume, decoded)));
                } catch (RuntimeException e) {
                    LOG.error("Ranking stopped; the remaining B-scans come in the usual order", e);
                }
            });
        }
    }

    private void rank(int volume, OctVolume decoded) {
        double[] certainties = decoded.bScans().stream()
                .takeWhile(scan -> !closed)
                .mapToDouble(scan -> certainty(adviser.model().apply(scan)))
                .toArray();
        database.run(sql -> {
            for (int position = 0; position < certainties.length; position++) {
                sql.execute(
                        "UPDATE item SET certainty = ? WHERE volume = ? AND position = ?",
                        certainties[position],
                        volume,
                        position);
            }
        });
    }

    @Override
    public void close() {
        closed = true;
        worker.shutdown();
        try {
            if (!worker.awaitTermination(1, TimeUnit.MINUTES)) {
                LOG.warn("The model is still at work on a B-scan");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
