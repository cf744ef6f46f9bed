package org.octgrader.annotate.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The columns of a B-scan in which a lesion lies, as shares of the picture's width from its left edge. */
public record LesionRange(String label, double from, double to) {
    /** Returns the columns of any of the ranges under one label, from left to right and with no two touching. */
    static List<LesionRange> merged(String label, List<LesionRange> ranges) {
        List<LesionRange> merged = new ArrayList<>();
        for (LesionRange range : ranges.stream()
                .sorted(Comparator.comparingDouble(LesionRange::from))
                .toList()) {
            int last = merged.size() - 1;
            if (last >= 0 && range.from <= merged.get(last).to) {
                merged.set(
                        last, new LesionRange(label, merged.get(last).from, Math.max(merged.get(last).to, range.to)));
            } else {
                merged.add(new LesionRange(label, range.from, range.to));
            }
        }
        return merged;
    }
}
