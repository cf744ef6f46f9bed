package org.octgrader.eval.metrics;

import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntPredicate;

/** One rater's grades for one label: each case is present, absent or unknown. */
public final class Grades {
    private final int size;
    private final BitSet present = new BitSet();
    private final BitSet absent = new BitSet();

    private Grades(int size, IntPredicate isKnown, IntPredicate isPresent) {
        this.size = size;
        for (int i = 0; i < size; i++) {
            if (isKnown.test(i)) {
                (isPresent.test(i) ? present : absent).set(i);
            }
        }
    }

    /** Returns grades that are all known. */
    public static Grades of(boolean[] present) {
        return of(present.length, i -> true, i -> present[i]);
    }

    /** Asks about each case from 0 to {@code size - 1}; {@code isPresent} is asked of the known ones alone. */
    public static Grades of(int size, IntPredicate isKnown, IntPredicate isPresent) {
        return new Grades(size, isKnown, isPresent);
    }

    /** Returns the number of cases, known or not. */
    public int size() {
        return size;
    }

    /** Returns whether a case has a grade. */
    public boolean isKnown(int index) {
        return isPresent(index) || absent.get(index);
    }

    /** Returns whether a case is graded present. */
    public boolean isPresent(int index) {
        return present.get(Objects.checkIndex(index, size));
    }

    /** Returns the cases that are known and have this grade. */
    BitSet cases(boolean grade) {
        return (BitSet) (grade ? present : absent).clone();
    }

    @Override
    public String toString() {
        return present.cardinality() + " present and " + absent.cardinality() + " absent of " + size;
    }
}
