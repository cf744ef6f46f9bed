package org.octgrader.annotate.study;

import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Refusal;

/** Stores grades. A stored grade can be corrected by its grader, and is never withdrawn. Thread-safe. */
public final class Grades {
    private final Database database;
    private final Protocols protocols;
    private final Tasks tasks;
    private final Adviser adviser;
    private final InstantSource clock;

    Grades(Database database, Protocols protocols, Tasks tasks, Adviser adviser, InstantSource clock) {
        this.database = database;
        this.protocols = protocols;
        this.tasks = tasks;
        this.adviser = adviser;
        this.clock = clock;
    }

    /**
     * Stores a grade on the disk. Sending it twice does no harm, and it is taken even when the item has meanwhile gone
     * to someone else. It is refused where it would replace a grade that its sender has not seen.
     */
    public void save(int grader, int item, Submission submission) {
        database.run(sql -> {
            Task task = tasks.get(grader, item);
            String storedBy = sql.select("SELECT tab FROM task WHERE grader = ? AND item = ?", grader, item)
                    .mapTo(String.class)
                    .one();
            if (!submission.mayReplace(task.revision(), storedBy)) {
                throw new Refusal(
                        Refusal.Kind.OUT_OF_DATE,
                        task.saved()
                                ? "You have graded this in another tab, and that grade stands."
                                : "The study's labels have changed.");
            }
            Answer answer = protocols.of(task.bScan() == null).checked(submission.answer());
            contradiction(answer, task.marks()).ifPresent(message -> {
                throw Refusal.invalid(message);
            });
            if (!task.saved() || !answer.equals(task.answer())) {
                if (adviser.ranks() && !task.saved()) {
                    recordHelp(grader, task);
                }
                store(sql, grader, item, answer, submission);
            }
            tasks.savedVolume(grader, task.scan())
                    .ifPresent(volume -> sql.execute(
                            "UPDATE task SET recheck = ? WHERE grader = ? AND item = ?",
                            contradiction(volume.answer(), volume.marks()).isPresent(),
                            grader,
                            volume.item()));
        });
    }

    /** Notes that a grader has had a model's help in a task's volume. What they save in it from now on is marked. */
    void recordHelp(int grader, Task task) {
        database.update(
                "INSERT OR IGNORE INTO assistance VALUES (?, ?)",
                grader,
                task.scan().id());
    }

    private void store(Handle sql, int grader, int item, Answer answer, Submission submission) {
        sql.execute(
                """
                UPDATE task SET state = 'graded', labels = ?, extents = ?, duration = ?, touched = ?, revision = revision + 1, tab = ?,
                  assisted = EXISTS (
                    SELECT 1 FROM item JOIN assistance USING (volume) WHERE id = task.item AND assistance.grader = task.grader)
                WHERE grader = ? AND item = ?""",
                answer.storedLabels(),
                answer.storedExtents(),
                submission.milliseconds(),
                clock.millis(),
                submission.tab(),
                grader,
                item);
        sql.execute("UPDATE grader SET saves = saves + 1, tab = ? WHERE id = ?", submission.tab(), grader);
    }

    /** Says where the grade of a volume leaves out a lesion that the same grader marked on one of its B-scans. */
    private static Optional<String> contradiction(Answer volume, List<Task.Mark> marks) {
        for (Task.Mark mark : volume.gradable() ? marks : List.<Task.Mark>of()) {
            for (String lesion : mark.labels()) {
                String needed = StandardLabels.IN_VOLUME.get(lesion);
                if (needed != null && !volume.labels().contains(needed)) {
                    return Optional.of("You marked " + lesion + " on B-scan " + (mark.bScan() + 1) + ". Mark " + needed
                            + " for the volume, or correct that B-scan.");
                }
            }
        }
        return Optional.empty();
    }
}
