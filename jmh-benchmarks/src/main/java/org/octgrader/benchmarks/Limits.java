package org.octgrader.benchmarks;

import java.util.Locale;

/** Prints each figure beside its limit, and remembers whether any was past it. Not thread-safe. */
final class Limits {
    private boolean broken;

    void atMost(String what, double figure, double limit) {
        print(what, figure, "at most", limit, figure <= limit);
    }

    void atLeast(String what, double figure, double limit) {
        print(what, figure, "at least", limit, figure >= limit);
    }

    /** Ends the program, with status 1 if a limit was broken. */
    void exit() {
        System.exit(broken ? 1 : 0);
    }

    private void print(String what, double figure, String side, double limit, boolean holds) {
        System.out.printf(Locale.ROOT, "%-4s %s: %.3f (%s %s)%n", holds ? "ok" : "FAIL", what, figure, side, limit);
        broken |= !holds;
    }
}
