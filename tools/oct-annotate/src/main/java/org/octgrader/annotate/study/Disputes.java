package org.octgrader.annotate.study;

import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Refusal;

/**
 * The B-scans and volumes on which the graders differ, and the final answers that settle them. An item is disputed only
 * once it has all its grades. Thread-safe.
 */
public final class Disputes {
    /** How far a dispute has come. */
    public enum State {
        /** No answer has a majority, so it is missing from the reference. */
        OPEN,
        /** It follows the majority, unless an adjudicator decides otherwise. */
        MAJORITY,
        FINAL
    }

    /** A line of the list of disputes; {@code bScan} counts from 0, and is null for a whole volume. */
    public record Entry(int item, int scan, @Nullable Integer bScan, State state) {}

    /**
     * A dispute as its adjudicator sees it.
     *
     * @param answer the final answer, which is empty while there is none
     * @param revision what a {@link Submission} for it must name
     */
    public record Case(int item, Scan scan, @Nullable Integer bScan, List<Grade> grades, Answer answer, int revision) {}

    private final Database database;
    private final GradedItems items;
    private final InstantSource clock;

    Disputes(Database database, GradedItems items, InstantSource clock) {
        this.database = database;
        this.items = items;
        this.clock = clock;
    }

    /** Returns every dispute, in the order of scans and B-scans. */
    public List<Entry> all() {
        return items.contested().stream()
                .filter(item -> item.complete() || item.finalAnswer().isPresent())
                .map(item -> new Entry(
                        item.item(),
                        item.volume(),
                        item.isVolume() ? null : item.key().bScan().getAsInt(),
                        stateOf(item)))
                .toList();
    }

    public Map<State, Long> counts() {
        return all().stream().collect(Collectors.groupingBy(Entry::state, Collectors.counting()));
    }

    public Case get(int item) {
        return database.call(sql -> {
            GradedItem graded = graded(item);
            return sql.select("""
                            SELECT * FROM item JOIN volume ON volume.id = volume LEFT JOIN final_answer ON item = item.id
                            WHERE item.id = ?""", item)
                    .map((row, context) -> new Case(
                            item,
                            Scan.of(row),
                            Scan.bScanOf(row),
                            graded.grades(),
                            graded.finalAnswer().orElse(new Answer(List.of(), List.of())),
                            row.getInt("revision")))
                    .one();
        });
    }

    /**
     * Stores a final answer on the disk. One with no labels withdraws the last. The grades stay as they are.
     *
     * @param adjudicator the senior grader, or null for the coordinator
     */
    public void settle(@Nullable Integer adjudicator, int item, Submission submission) {
        database.run(sql -> {
            Protocol protocol = graded(item).protocol();
            boolean unseen = sql.select("SELECT revision, tab FROM final_answer WHERE item = ?", item)
                    .map((row, context) -> !submission.mayReplace(row.getInt(1), row.getString(2)))
                    .findOne()
                    .orElse(false);
            if (unseen) {
                throw new Refusal(Refusal.Kind.OUT_OF_DATE, "The final answer has meanwhile been changed elsewhere.");
            }
            Answer answer = submission.answer().labels().isEmpty()
                    ? new Answer(List.of(), List.of())
                    : protocol.checked(submission.answer());
            sql.execute(
                    """
                    REPLACE INTO final_answer
                    VALUES (?, ?, ?, ?, ?, 1 + coalesce((SELECT revision FROM final_answer WHERE item = ?), 0), ?)""",
                    item,
                    answer.storedLabels(),
                    answer.storedExtents(),
                    adjudicator,
                    clock.millis(),
                    item,
                    submission.tab());
        });
    }

    private GradedItem graded(int item) {
        return items.get(item)
                .orElseThrow(() -> new Refusal(Refusal.Kind.WITHDRAWN, "That scan has no grades in the study."));
    }

    private static State stateOf(GradedItem item) {
        if (item.finalAnswer().isPresent()) {
            return State.FINAL;
        }
        return item.isUnsettled() ? State.OPEN : State.MAJORITY;
    }
}
