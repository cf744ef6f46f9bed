package org.octgrader.annotate;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Deals items to graders as they ask, until each has as many graders as the study wants. Volumes come in random order,
 * and a grader goes through each from end to end. Thread-safe.
 */
final class Assignments {
    /** After this long without a sign of a grader, what they hold goes to the others. */
    static final Duration LEASE = Duration.ofMinutes(30);

    // The one on screen, and two that the page loads ahead.
    private static final int HELD = 3;

    private static final String OPEN = """
            SELECT id FROM item
            WHERE takers < :wanted AND EXISTS (SELECT 1 FROM series WHERE series.volume = item.volume)
              AND NOT EXISTS (SELECT 1 FROM task WHERE grader = :grader AND task.item = item.id AND state != 'lapsed')
            """;
    private static final String LEAST_CERTAIN = OPEN + "AND certainty IS NOT NULL ORDER BY certainty LIMIT 1";
    private static final String SAME_VOLUME = OPEN + """
            AND volume = (SELECT volume FROM task JOIN item ON id = task.item WHERE grader = :grader ORDER BY turn DESC LIMIT 1)
            ORDER BY position LIMIT 1""";
    // What others have begun comes first, so that agreement can be measured early; then the start of a random volume.
    private static final String ANY = OPEN + "ORDER BY takers DESC, position, shuffle LIMIT 1";

    private final Database database;
    private final Settings settings;
    private final Assistance assistance;
    private final InstantSource clock;

    Assignments(Database database, Settings settings, Assistance assistance, InstantSource clock) {
        this.database = database;
        this.settings = settings;
        this.assistance = assistance;
        this.clock = clock;
    }

    /** Returns what a grader is to grade next, in order. Asking again without grading returns the same. */
    List<Task> next(int grader) {
        int wanted = settings.gradersPerScan();
        long now = clock.millis();
        return database.call(sql -> {
            sql.execute("UPDATE task SET touched = ? WHERE state = 'held' AND grader = ?", now, grader);
            sql.execute("""
                    UPDATE task SET state = 'lapsed' WHERE state = 'held' AND (touched < ?
                      OR NOT EXISTS (SELECT 1 FROM item JOIN series USING (volume) WHERE id = task.item))""", now - LEASE.toMillis());
            for (int count = held(sql, grader).size(); count < HELD; count++) {
                Optional<Integer> item = choose(sql, grader, wanted);
                if (item.isEmpty()) {
                    break;
                }
                hold(sql, grader, item.get(), now);
            }
            List<Task> tasks = held(sql, grader);
            if (assistance.isOn()) {
                // Recorded before the page can show anything, so the mark never rests on what a page reports.
                tasks.forEach(task -> sql.execute(
                        "INSERT OR IGNORE INTO assistance VALUES (?, ?)",
                        grader,
                        task.scan().id()));
            }
            return tasks;
        });
    }

    /** Returns whether a grader has been given any part of a volume, and so may see all of it. */
    boolean maySee(int grader, int volume) {
        return database.number(
                        "SELECT EXISTS (SELECT 1 FROM item CROSS JOIN task ON task.item = id WHERE volume = ? AND grader = ?)",
                        volume,
                        grader)
                == 1;
    }

    private Optional<Integer> choose(Handle sql, int grader, int wanted) {
        return (assistance.leastCertainFirst()
                        ? Stream.of(LEAST_CERTAIN, SAME_VOLUME, ANY)
                        : Stream.of(SAME_VOLUME, ANY))
                .flatMap(
                        query -> sql
                                .select(query)
                                .bind("grader", grader)
                                .bind("wanted", wanted)
                                .mapTo(int.class)
                                .findOne()
                                .stream())
                .findFirst();
    }

    private static void hold(Handle sql, int grader, int item, long now) {
        sql.execute("""
                INSERT INTO task (grader, item, state, turn, touched)
                VALUES (?, ?, 'held', (SELECT coalesce(max(turn), 0) + 1 FROM task WHERE grader = ?), ?)
                ON CONFLICT DO UPDATE SET state = 'held', turn = excluded.turn, touched = excluded.touched""", grader, item, grader, now);
    }

    private static List<Task> held(Handle sql, int grader) {
        return sql.select("""
                        SELECT * FROM task JOIN item ON item.id = task.item JOIN volume ON volume.id = item.volume
                        WHERE state = 'held' AND grader = ? ORDER BY turn""", grader).map((row, context) -> Task.of(row)).list();
    }
}
