package org.octgrader.eval.metrics;

import java.util.List;
import java.util.OptionalDouble;

/**
 * How often all the labels of a case are right at once.
 *
 * @param cases the cases for which both sides know every label
 * @param skipped the other cases
 * @param noneWrong the cases with every label right
 * @param oneWrong the cases with exactly one label wrong
 */
public record MultiLabelMatch(int cases, int skipped, int noneWrong, int oneWrong) {
    /** Compares two lists that hold the grades of each label, in the same order. */
    public static MultiLabelMatch of(List<Grades> reference, List<Grades> calls) {
        Numbers.requireSameLength(reference.size(), calls.size());
        int size = reference.isEmpty() ? 0 : reference.get(0).size();
        for (int label = 0; label < reference.size(); label++) {
            Numbers.requireSameLength(size, reference.get(label).size());
            Numbers.requireSameLength(size, calls.get(label).size());
        }
        int cases = 0;
        int[] byErrors = new int[reference.size() + 2];
        for (int i = 0; i < size; i++) {
            boolean known = true;
            int errors = 0;
            for (int label = 0; label < reference.size(); label++) {
                known &= reference.get(label).isKnown(i) && calls.get(label).isKnown(i);
                errors += reference.get(label).isPresent(i) == calls.get(label).isPresent(i) ? 0 : 1;
            }
            if (known) {
                cases++;
                byErrors[errors]++;
            }
        }
        return new MultiLabelMatch(cases, size - cases, byErrors[0], byErrors[1]);
    }

    /** Returns the share of cases with every label right. */
    public OptionalDouble exactMatch() {
        return Numbers.ratio(noneWrong, cases);
    }

    /** Returns the share of cases with no more than one label wrong. */
    public OptionalDouble atMostOneWrong() {
        return Numbers.ratio(noneWrong + oneWrong, cases);
    }

    @Override
    public String toString() {
        return "exact match " + Numbers.text(exactMatch()) + ", at most one wrong " + Numbers.text(atMostOneWrong())
                + " on " + cases + " cases" + (skipped == 0 ? "" : " (" + skipped + " more lack a label)");
    }
}
