package org.octgrader.annotate.study;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.result.ResultIterable;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Settings;
import org.octgrader.annotate.study.People.Person;

/**
 * Deals items to graders as they ask, until each has as many graders as the study wants. Volumes come in random order,
 * and a grader goes through each from end to end. A tie-breaker is dealt the open disputes instead. Thread-safe.
 */
public final class Assignments {
    /** After this long without a sign of a grader, what they hold goes to the others. */
    public static final Duration LEASE = Duration.ofMinutes(30);

    // The one on screen, and two that the page loads ahead.
    private static final int HELD = 3;

    private static final String OPEN = """
            SELECT id FROM item
            WHERE takers < :wanted AND EXISTS (SELECT 1 FROM active_volume WHERE active_volume.id = item.volume)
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
    private final Tasks tasks;
    private final Disputes disputes;
    private final Adviser adviser;
    private final InstantSource clock;

    Assignments(
            Database database,
            Settings settings,
            Tasks tasks,
            Disputes disputes,
            Adviser adviser,
            InstantSource clock) {
        this.database = database;
        this.settings = settings;
        this.tasks = tasks;
        this.disputes = disputes;
        this.adviser = adviser;
        this.clock = clock;
    }

    /** Returns what a grader is to grade next, in order. Asking again without grading returns the same. */
    public List<Task> next(Person grader) {
        long now = clock.millis();
        return database.call(sql -> {
            sql.execute("UPDATE task SET touched = ? WHERE state = 'held' AND grader = ?", now, grader.id());
            sql.execute("""
                    UPDATE task SET state = 'lapsed' WHERE state = 'held' AND (touched < ?
                      OR NOT EXISTS (SELECT 1 FROM item JOIN active_volume ON active_volume.id = volume WHERE item.id = task.item))""", now - LEASE.toMillis());
            if (grader.role() == Role.TIE_BREAKER) {
                dealDisputes(sql, grader, now);
            } else {
                for (long count = held(grader); count < HELD; count++) {
                    Optional<Integer> item = choose(sql, grader.id());
                    if (item.isEmpty()) {
                        break;
                    }
                    hold(sql, grader, item.get(), now);
                }
            }
            return tasks.waiting(grader.id());
        });
    }

    /** Returns how many more grades this grader could give. Others who draw from the pool may take some. */
    public long remaining(Person grader) {
        return database.call(sql -> held(grader)
                + (grader.role() == Role.TIE_BREAKER
                        ? freeDisputes(grader).size()
                        : select(sql, "SELECT count(*) FROM (" + OPEN + ")", grader.id())
                                .one()));
    }

    private long held(Person grader) {
        return database.number("SELECT count(*) FROM task WHERE state = 'held' AND grader = ?", grader.id());
    }

    private void dealDisputes(Handle sql, Person grader, long now) {
        // What they hold is dealt anew, since an adjudicator may have settled it meanwhile.
        sql.execute("UPDATE task SET state = 'lapsed' WHERE state = 'held' AND grader = ?", grader.id());
        freeDisputes(grader).stream().limit(HELD).forEach(item -> hold(sql, grader, item, now));
    }

    /** Returns the open disputes that this grader has not graded, and that no one holds. */
    private List<Integer> freeDisputes(Person grader) {
        Set<Integer> taken = Set.copyOf(database.numbers(
                "SELECT item FROM task WHERE state = 'held' OR (state = 'graded' AND grader = ?)", grader.id()));
        return disputes.all().stream()
                .filter(dispute -> dispute.state() == Disputes.State.OPEN && !taken.contains(dispute.item()))
                .map(Disputes.Entry::item)
                .toList();
    }

    private Optional<Integer> choose(Handle sql, int grader) {
        return (adviser.ranks() ? Stream.of(LEAST_CERTAIN, SAME_VOLUME, ANY) : Stream.of(SAME_VOLUME, ANY))
                .flatMap(query -> select(sql, query, grader).findOne().stream())
                .findFirst();
    }

    private ResultIterable<Integer> select(Handle sql, String query, int grader) {
        return sql.select(query)
                .bind("grader", grader)
                .bind("wanted", settings.gradersPerScan())
                .mapTo(int.class);
    }

    private static void hold(Handle sql, Person grader, int item, long now) {
        sql.execute("""
                INSERT INTO task (grader, item, state, turn, touched, tie_break)
                VALUES (?, ?, 'held', (SELECT coalesce(max(turn), 0) + 1 FROM task WHERE grader = ?), ?, ?)
                ON CONFLICT DO UPDATE SET state = 'held', turn = excluded.turn, touched = excluded.touched, tie_break = excluded.tie_break""", grader.id(), item, grader.id(), now, grader.role() == Role.TIE_BREAKER);
    }
}
