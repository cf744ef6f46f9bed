package org.octgrader.eval.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded splits that keep all the cases of a patient together. Patients and strata are compared by equality. */
public final class PatientSplits {
    private PatientSplits() {}

    /** Returns each case's fold, from 0, with the folds about equal in cases. */
    public static int[] folds(List<?> patients, int folds, long seed) {
        return folds(patients, Collections.nCopies(patients.size(), 0), folds, seed);
    }

    /**
     * Returns each case's fold, from 0, with each stratum (a class, say) spread about evenly.
     *
     * @throws IllegalArgumentException if there are fewer than two folds, or fewer patients than folds
     */
    public static int[] folds(List<?> patients, List<?> strata, int folds, long seed) {
        Numbers.requireSameLength(patients.size(), strata.size());
        Groups patient = new Groups(patients);
        Groups stratum = new Groups(strata);
        Numbers.require(
                folds >= 2 && folds <= patient.count(),
                "cannot make " + folds + " folds of " + patient.count() + " patients");
        int[][] cases = new int[patient.count()][stratum.count()];
        int[] totals = new int[stratum.count()];
        for (int i = 0; i < patient.cases(); i++) {
            cases[patient.of(i)][stratum.of(i)]++;
            totals[stratum.of(i)]++;
        }

        // The largest patients go first, so that the small ones can even the folds out.
        List<Integer> order = shuffled(patient.count(), seed);
        order.sort(Comparator.comparingInt(p -> -Arrays.stream(cases[p]).sum()));
        int[][] filled = new int[folds][stratum.count()];
        int[] foldOfPatient = new int[patient.count()];
        for (int p : order) {
            int fold = IntStream.range(0, folds)
                    .boxed()
                    .min(Comparator.<Integer>comparingDouble(f -> crowding(cases[p], filled[f], totals))
                            .thenComparingInt(f -> Arrays.stream(filled[f]).sum()))
                    .orElseThrow();
            Arrays.setAll(filled[fold], s -> filled[fold][s] + cases[p][s]);
            foldOfPatient[p] = fold;
        }
        return IntStream.range(0, patient.cases())
                .map(i -> foldOfPatient[patient.of(i)])
                .toArray();
    }

    /**
     * Returns true for the cases of a random share of the patients. The share is taken apart from the patients with a
     * positive case and from the rest, rounding up, but leaving at least one of each outside.
     */
    public static boolean[] holdOut(List<?> patients, boolean[] positive, double share, long seed) {
        Numbers.requireSameLength(patients.size(), positive.length);
        Numbers.require(share > 0 && share < 1, "the share is not between 0 and 1: " + share);
        Groups patient = new Groups(patients);
        boolean[] hasPositive = new boolean[patient.count()];
        for (int i = 0; i < positive.length; i++) {
            hasPositive[patient.of(i)] |= positive[i];
        }
        boolean[] chosen = new boolean[patient.count()];
        List<Integer> order = shuffled(patient.count(), seed);
        for (boolean side : List.of(true, false)) {
            List<Integer> members =
                    order.stream().filter(p -> hasPositive[p] == side).toList();
            // The allowance keeps a product that is whole but for rounding error from being rounded up.
            int count = Math.min((int) Math.ceil(share * members.size() - 1e-9), members.size() - 1);
            members.stream().limit(Math.max(count, 0)).forEach(p -> chosen[p] = true);
        }
        boolean[] heldOut = new boolean[positive.length];
        for (int i = 0; i < heldOut.length; i++) {
            heldOut[i] = chosen[patient.of(i)];
        }
        return heldOut;
    }

    /** How much a patient would add to the sum of the squared shares that a fold has of each stratum. */
    private static double crowding(int[] patient, int[] fold, int[] totals) {
        return IntStream.range(0, totals.length)
                .mapToDouble(s -> (double) patient[s] / totals[s] * fold[s] / totals[s])
                .sum();
    }

    private static List<Integer> shuffled(int count, long seed) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
        Collections.shuffle(order, new Random(seed));
        return order;
    }
}
