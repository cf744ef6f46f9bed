package org.octgrader.annotate.study;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Refusal;

/** Reads a grader's tasks. It changes nothing. Thread-safe. */
public final class Tasks {
    private static final String ALL = """
            SELECT *, EXISTS (SELECT 1 FROM assistance WHERE assistance.grader = task.grader AND assistance.volume = item.volume) AS helped
            FROM task CROSS JOIN item ON item.id = task.item JOIN volume ON volume.id = item.volume
            WHERE grader = ?
            """;
    private static final String IN_STUDY =
            "AND EXISTS (SELECT 1 FROM active_volume WHERE active_volume.id = item.volume) ";

    private final Database database;
    private final Adviser adviser;

    Tasks(Database database, Adviser adviser) {
        this.database = database;
        this.adviser = adviser;
    }

    /** Returns a task of this grader, in any state, or refuses. */
    public Task get(int grader, int item) {
        return select(grader, "AND item = ?", item).stream()
                .findFirst()
                .orElseThrow(() -> new Refusal(Refusal.Kind.NOT_ALLOWED, "That scan was not given to you."));
    }

    /** Returns the grader's last saved grade before a turn, for them to look at or correct. */
    public Task savedBefore(int grader, int turn) {
        return select(grader, IN_STUDY + "AND state = 'graded' AND turn < ? ORDER BY turn DESC LIMIT 1", turn).stream()
                .findFirst()
                .orElseThrow(() -> new Refusal(Refusal.Kind.MISSING, "There is no earlier grade to go back to."));
    }

    /** Returns the volumes that the grader must look at again, and then what they hold. */
    List<Task> waiting(int grader) {
        return Stream.of("AND recheck", "AND state = 'held' ORDER BY turn")
                .flatMap(condition -> select(grader, IN_STUDY + condition).stream())
                .toList();
    }

    /** Returns the grader's stored grade of a whole volume, if they have given one. */
    Optional<Task> savedVolume(int grader, Scan scan) {
        String whole = "AND +state = 'graded' AND item = (SELECT id FROM item WHERE volume = ? AND position = ?)";
        return select(grader, whole, scan.id(), scan.bScans()).stream().findFirst();
    }

    /** Returns whether a grader has been given any part of a volume, and so may see all of it. */
    public boolean maySee(int grader, int volume) {
        return database.number(
                        "SELECT EXISTS (SELECT 1 FROM item CROSS JOIN task ON task.item = id WHERE volume = ? AND grader = ?)",
                        volume,
                        grader)
                == 1;
    }

    private List<Task> select(int grader, String condition, Object... values) {
        Object[] arguments = Stream.concat(Stream.of(grader), Stream.of(values)).toArray();
        return database.list((row, context) -> read(grader, row), ALL + condition, arguments);
    }

    private Task read(int grader, ResultSet row) throws SQLException {
        Scan scan = Scan.of(row);
        boolean whole = row.getBoolean("whole");
        boolean saved = row.getString("state").equals("graded");
        // Going back to an unaided grade must not spoil it.
        boolean suggested = adviser.suggests() && !whole && (!saved || row.getBoolean("assisted"));
        return new Task(
                row.getInt("item"),
                row.getInt("turn"),
                row.getInt("revision"),
                saved,
                scan,
                Scan.bScanOf(row),
                Answer.of(row),
                row.getLong("duration"),
                row.getBoolean("helped") || suggested || (adviser.ranks() && !saved),
                suggested,
                whole ? marks(grader, scan) : List.of());
    }

    private List<Task.Mark> marks(int grader, Scan scan) {
        return database.list(
                (row, context) -> new Task.Mark(
                        row.getInt("position"),
                        row.getInt("turn"),
                        Answer.of(row).labels()),
                """
                SELECT position, turn, labels, extents FROM item CROSS JOIN task ON task.item = id
                WHERE volume = ? AND grader = ? AND +state = 'graded' AND NOT whole ORDER BY position""",
                scan.id(),
                grader);
    }
}
