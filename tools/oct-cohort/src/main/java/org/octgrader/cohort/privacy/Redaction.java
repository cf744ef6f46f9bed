package org.octgrader.cohort.privacy;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Takes file names, which often hold a patient's, out of what a reader says about a scan. */
public final class Redaction {
    // A name that the scan refers to, and that may not exist.
    private static final Pattern QUOTED = Pattern.compile("(?s)(?<= )'.*'(?=[ ,]|$)");

    private Redaction() {}

    /** Returns the text with each of the files called by its position among them. */
    public static String of(String text, List<Path> files) {
        List<String> names =
                files.stream().map(file -> String.valueOf(file.getFileName())).toList();
        // The longest first, since one name can be the end of another.
        List<Integer> mentioned = IntStream.range(0, names.size())
                .filter(index ->
                        text.contains(names.get(index)) && names.get(index).contains("."))
                .boxed()
                .sorted(Comparator.comparing(index -> -names.get(index).length()))
                .toList();
        String redacted = text;
        for (int index : mentioned) {
            redacted = redacted.replace(files.get(index).toString(), position(index))
                    .replace(names.get(index), position(index));
        }
        return QUOTED.matcher(redacted).replaceAll("(name withheld)");
    }

    /** Returns what a file is called, given its index among the files of a scan. */
    public static String position(int index) {
        return "file " + (index + 1);
    }
}
