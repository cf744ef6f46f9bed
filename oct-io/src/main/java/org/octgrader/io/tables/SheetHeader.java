package org.octgrader.io.tables;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.octgrader.errors.MalformedInputException;

/** The column names of a sheet. A name is found whatever its letter case, spaces, hyphens and underscores. Immutable. */
public final class SheetHeader {
    /** The index of a column that the sheet lacks. Every cell of it reads as empty. */
    public static final int ABSENT = -1;

    private static final Pattern SEPARATORS = Pattern.compile("[\\h\\v_.\\-]+");

    private final String source;
    private final int line;
    private final List<String> names;
    private final Map<String, Integer> indexByName = new HashMap<>();

    SheetHeader(String source, int line, List<String> cells) {
        this.source = source;
        this.line = line;
        int width = cells.size();
        while (cells.get(width - 1).isEmpty()) {
            width--;
        }
        names = List.copyOf(cells.subList(0, width));
        for (int i = 0; i < width; i++) {
            String name = plain(names.get(i));
            if (!name.isEmpty() && indexByName.putIfAbsent(name, i) != null) {
                throw twoColumns(names.get(i));
            }
        }
    }

    static String plain(String name) {
        return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** Returns the path of the file, as the caller gave it. */
    public String source() {
        return source;
    }

    /** Returns the names as the file spells them; an unnamed column has an empty one. */
    public List<String> names() {
        return names;
    }

    /** Returns the index of the column that has this name or one of its synonyms, or {@link #ABSENT}. */
    public int column(String name, String... synonyms) {
        int found = indexByName.getOrDefault(plain(name), ABSENT);
        for (String synonym : synonyms) {
            int other = indexByName.getOrDefault(plain(synonym), ABSENT);
            if (other != ABSENT && found != ABSENT && other != found) {
                throw twoColumns(name);
            }
            found = Math.max(found, other);
        }
        return found;
    }

    private MalformedInputException twoColumns(String name) {
        return new MalformedInputException(
                source, "row " + line + " has two columns for " + name, "Remove or rename one of them");
    }
}
