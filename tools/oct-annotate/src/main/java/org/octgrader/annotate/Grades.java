package org.octgrader.annotate;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ForbiddenResponse;
import java.time.InstantSource;
import java.util.Set;

/** Stores and withdraws grades. Thread-safe. */
final class Grades {
    private final Database database;
    private final InstantSource clock;

    Grades(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /**
     * Stores a grade on the disk. Sending it twice does no harm, and it is taken even when the item has meanwhile gone
     * to someone else.
     */
    void save(int grader, int item, Set<String> labels, long milliseconds) {
        if (milliseconds < 0 || milliseconds > Integer.MAX_VALUE) {
            throw new BadRequestResponse("The time spent is not a plausible number of milliseconds.");
        }
        database.run(sql -> {
            boolean whole = sql.select(
                            "SELECT whole FROM task JOIN item ON id = task.item WHERE grader = ? AND id = ?",
                            grader,
                            item)
                    .mapTo(boolean.class)
                    .findOne()
                    .orElseThrow(() -> new ForbiddenResponse("That scan was not given to you."));
            sql.execute("""
                    UPDATE task SET state = 'graded', labels = ?, duration = ?, touched = ?, assisted = EXISTS (
                      SELECT 1 FROM item JOIN assistance USING (volume) WHERE id = task.item AND assistance.grader = task.grader)
                    WHERE grader = ? AND item = ?""", Protocol.of(whole).encode(labels), milliseconds, clock.millis(), grader, item);
        });
    }

    /** Takes back a grader's latest grade, which is then the first thing that they hold. */
    void undo(int grader) {
        int undone = database.update("""
                UPDATE task SET state = 'held', touched = ?
                WHERE rowid = (SELECT rowid FROM task WHERE state = 'graded' AND grader = ? ORDER BY turn DESC LIMIT 1)
                  AND EXISTS (SELECT 1 FROM item JOIN series USING (volume) WHERE id = task.item)""", clock.millis(), grader);
        if (undone == 0) {
            throw new BadRequestResponse("There is no earlier grade to go back to.");
        }
    }
}
