package org.octgrader.eval.metrics;

import java.util.BitSet;

/** Calls set against a reference, on the cases that both know, ready to be counted for many resamples. */
public final class Comparison {
    private final int size;
    private final long[] truePositives;
    private final long[] falsePositives;
    private final long[] falseNegatives;
    private final long[] trueNegatives;

    private Comparison(Grades reference, Grades calls) {
        Numbers.requireSameLength(reference.size(), calls.size());
        size = reference.size();
        truePositives = both(reference.cases(true), calls.cases(true));
        falsePositives = both(reference.cases(false), calls.cases(true));
        falseNegatives = both(reference.cases(true), calls.cases(false));
        trueNegatives = both(reference.cases(false), calls.cases(false));
    }

    /** Pairs the grades case by case. */
    public static Comparison of(Grades reference, Grades calls) {
        return new Comparison(reference, calls);
    }

    /** Counts each case once. */
    public BinaryConfusion confusion() {
        return new BinaryConfusion(
                count(truePositives), count(falsePositives), count(falseNegatives), count(trueNegatives));
    }

    /** Counts each case as often as it was drawn. */
    public BinaryConfusion confusion(BootstrapSample sample) {
        sample.requireSize(size);
        return new BinaryConfusion(
                sample.count(truePositives),
                sample.count(falsePositives),
                sample.count(falseNegatives),
                sample.count(trueNegatives));
    }

    private static long count(long[] cases) {
        return BitSet.valueOf(cases).cardinality();
    }

    private static long[] both(BitSet first, BitSet second) {
        first.and(second);
        return first.toLongArray();
    }
}
