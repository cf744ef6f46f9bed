package org.octgrader.io.dicom;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The character sets of DICOM (PS3.3 C.12.1.1.2), of which one value may use several by way of ISO 2022 escapes. */
final class CharacterSets {
    /** A set by the last word of its DICOM term, the escape sequence that switches to it, and its name in Java. */
    private record Known(String term, String escape, String javaName) {}

    private static final List<Known> KNOWN = List.of(
            new Known("100", "-A", "ISO-8859-1"),
            new Known("101", "-B", "ISO-8859-2"),
            new Known("109", "-C", "ISO-8859-3"),
            new Known("110", "-D", "ISO-8859-4"),
            new Known("144", "-L", "ISO-8859-5"),
            new Known("127", "-G", "ISO-8859-6"),
            new Known("126", "-F", "ISO-8859-7"),
            new Known("138", "-H", "ISO-8859-8"),
            new Known("148", "-M", "ISO-8859-9"),
            new Known("203", "-b", "ISO-8859-15"),
            new Known("166", "-T", "TIS-620"),
            new Known("13", ")I", "JIS_X0201"),
            new Known("149", "$)C", "EUC-KR"),
            new Known("58", "$)A", "GB2312"),
            new Known("192", "", "UTF-8"),
            new Known("GB18030", "", "GB18030"),
            new Known("GBK", "", "GBK"));

    // An optional escape sequence, then the text up to the next one.
    private static final Pattern RUN = Pattern.compile("(?:\\e([ -/]+[0-~]))?([^\\e]*)");
    private static final Pattern DELIMITER = Pattern.compile("[\\^=\\\\]");

    private CharacterSets() {}

    /**
     * Decodes a value.
     *
     * @param bytes the value, with a character for each byte
     * @param terms the Specific Character Set of its file; the first term is the set in which each value starts
     */
    static String decode(String bytes, String terms) {
        String first = terms.split("\\\\", -1)[0].strip();
        String number = first.substring(Math.max(first.lastIndexOf(' '), first.lastIndexOf('_')) + 1);
        Optional<String> initial = find(known -> known.term().equals(number));
        String current = initial.orElse("ISO-8859-1");
        StringBuilder text = new StringBuilder();
        for (Matcher run = RUN.matcher(bytes); run.find(); ) {
            String escape = Objects.requireNonNullElse(run.group(1), "(B");
            if (escape.equals("$B") || escape.equals("$(D")) {
                // Kanji take the place of ASCII, so a byte that looks like a delimiter is half a character.
                text.append(in("ISO-2022-JP-2", run.group()));
                continue;
            }
            String before = current;
            current = find(known -> known.escape().equals(escape)).orElse(before);
            // A delimiter brings back the initial set.
            Matcher delimiter = DELIMITER.matcher(run.group(2));
            boolean reverts = initial.isPresent() && !initial.get().equals(current) && delimiter.find();
            int end = reverts ? delimiter.start() : run.group(2).length();
            text.append(in(current, run.group(2).substring(0, end)));
            current = reverts ? initial.get() : current;
            text.append(in(current, run.group(2).substring(end)));
        }
        return text.toString();
    }

    private static Optional<String> find(Predicate<Known> wanted) {
        return KNOWN.stream().filter(wanted).map(Known::javaName).findFirst();
    }

    // A trimmed Java runtime may lack a set. The bytes then still tell one patient from another.
    private static String in(String charset, String bytes) {
        return Charset.isSupported(charset)
                ? new String(bytes.getBytes(StandardCharsets.ISO_8859_1), Charset.forName(charset))
                : bytes;
    }
}
