package org.octgrader.eval.report;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.grading.Biomarker;
import org.octgrader.staging.StageFinding;

/** How a report writes the names of labels and of graders. */
final class Names {
    private static final int LONGEST = 20;
    private static final String GAP = "\u2026";

    private Names() {}

    /** Spells a label out, as in "subretinal fluid (SRF)". A group's own label has only its name. */
    static String inWords(Object label) {
        String name = label.toString();
        return Stream.concat(
                        Biomarker.ALL.stream()
                                .filter(known -> known.name().equals(name))
                                .map(Biomarker::description),
                        Arrays.stream(StageFinding.values())
                                .filter(known -> known.name().equals(name))
                                .map(StageFinding::description))
                .findFirst()
                .map(words -> words.equalsIgnoreCase(name) ? words : words + " (" + name + ")")
                .orElse(name);
    }

    /**
     * Shortens names to fit a figure, keeping of each the part in which it first differs from the name most like it. Should
     * two still come out alike, all are numbered from 1.
     */
    static List<String> shortened(List<String> names) {
        List<String> parts = names.stream().map(name -> shortened(name, names)).toList();
        return Set.copyOf(parts).size() == parts.size()
                ? parts
                : IntStream.range(0, parts.size())
                        .mapToObj(i -> (i + 1) + ". " + parts.get(i))
                        .toList();
    }

    private static String shortened(String name, List<String> all) {
        int[] letters = name.codePoints().toArray();
        if (letters.length <= LONGEST) {
            return name;
        }
        int difference = all.stream()
                .mapToInt(other -> Arrays.mismatch(letters, other.codePoints().toArray()))
                .max()
                .orElse(0);
        if (difference < LONGEST - 4) {
            return new String(letters, 0, LONGEST - 1) + GAP;
        }
        int head = 6;
        int kept = LONGEST - head - 2;
        int from = Math.min(difference - 3, letters.length - kept);
        return new String(letters, 0, head)
                + GAP
                + new String(letters, from, kept)
                + (from + kept < letters.length ? GAP : "");
    }
}
