package org.octgrader.annotate.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.octgrader.annotate.storage.Database;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;

/** The labels that a group adds to the standard ones, such as SHRM. Each is a lesion of a B-scan. */
public final class OwnLabels {
    // The letters that the page has no other use for.
    private static final String KEYS = "FGJKLOPQTY";
    // What the tool's own tables and pages use. Label.of refuses the names that every label table uses.
    private static final Set<String> TAKEN = Set.of("SECONDS", "ASSISTED_GRADER", ProtocolLabel.UNGRADABLE);

    private final Map<String, String> definitions = new LinkedHashMap<>();

    /**
     * Adds a label, whose code is taken in upper case, with underscores for spaces and hyphens.
     *
     * @throws IllegalArgumentException if the code cannot be a new column of a label table
     */
    public void add(String typedCode, String definition) {
        Label label = Label.of(typedCode.strip().replaceAll("[\\h-]+", "_"));
        String code = label.name();
        if (label instanceof Biomarker || TAKEN.contains(code) || definitions.containsKey(code)) {
            throw new IllegalArgumentException(code + " is already a label or a column. Choose another name");
        }
        if (definitions.size() == KEYS.length()) {
            throw new IllegalArgumentException("A study has at most " + KEYS.length() + " labels of its own");
        }
        definitions.put(code, definition.strip());
    }

    /** Makes these the study's own labels, unless there are none: then the study keeps those that it has. */
    void store(Database database, String folder) {
        if (definitions.isEmpty()) {
            return;
        }
        database.run(sql -> {
            List<String> stored =
                    load(database).stream().map(ProtocolLabel::code).toList();
            if (!definitions.keySet().equals(Set.copyOf(stored))) {
                // The earlier grades would say "absent" of a lesion that no one was asked about.
                if (database.number("SELECT count(*) FROM task WHERE labels != ''") > 0) {
                    throw new UnsupportedInputException(
                            folder,
                            "has grades already, made with "
                                    + (stored.isEmpty() ? "no labels of its own" : "the own labels " + stored),
                            "Leave out --label, or start a new study in another folder; it can hold links to the scans");
                }
                sql.execute("DELETE FROM own_label");
                // A page that is still open shows the old labels. This refuses its next save, and it then catches up.
                sql.execute("UPDATE task SET revision = revision + 1");
            }
            definitions.forEach((code, definition) -> sql.execute("""
                    INSERT INTO own_label VALUES (?, ?)
                    ON CONFLICT DO UPDATE SET definition = excluded.definition WHERE excluded.definition != ''""", code, definition));
        });
    }

    static List<ProtocolLabel> load(Database database) {
        return database.list(
                (row, context) -> new ProtocolLabel(
                        row.getString("code"),
                        String.valueOf(KEYS.charAt(row.getInt("position"))),
                        row.getString("code"),
                        row.getString("definition"),
                        false,
                        null,
                        null),
                "SELECT *, row_number() OVER (ORDER BY rowid) - 1 AS position FROM own_label ORDER BY rowid");
    }
}
