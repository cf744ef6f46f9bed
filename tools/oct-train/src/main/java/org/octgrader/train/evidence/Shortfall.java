package org.octgrader.train.evidence;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says how many more patients a check needs. */
public final class Shortfall {
    private Shortfall() {}

    /** Returns such as "7 more patients with it", or an empty text where there are enough. */
    public static String patients(int have, int need, String which) {
        int more = need - have;
        return more <= 0 ? "" : more + (more == 1 ? " more patient " : " more patients ") + which;
    }

    /** Joins those that are not empty. */
    public static String of(String... needs) {
        return Stream.of(needs).filter(need -> !need.isEmpty()).collect(Collectors.joining(" and "));
    }
}
