package org.octgrader.eval.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The counts of calls against a reference where each case is in one of several classes. */
public final class MultiClassConfusion {
    private final List<String> classes;
    private final long[][] counts;

    private MultiClassConfusion(List<String> classes, long[][] counts) {
        this.classes = classes;
        this.counts = counts;
    }

    /** Counts cases whose classes are given by name. The order of {@code classes} is the scale of weighted kappa. */
    public static MultiClassConfusion of(List<String> classes, List<String> truth, List<String> calls) {
        Numbers.requireSameLength(truth.size(), calls.size());
        Numbers.require(Set.copyOf(classes).size() == classes.size(), "a class is named twice: " + classes);
        long[][] counts = new long[classes.size()][classes.size()];
        for (int i = 0; i < truth.size(); i++) {
            counts[index(classes, truth.get(i))][index(classes, calls.get(i))]++;
        }
        return new MultiClassConfusion(List.copyOf(classes), counts);
    }

    /** Returns the counts of a resample of the same cases, for {@link Bootstrap#estimate(java.util.function.Function)}. */
    public static MultiClassConfusion of(
            List<String> classes, List<String> truth, List<String> calls, BootstrapSample sample) {
        sample.requireSize(truth.size());
        Numbers.requireSameLength(truth.size(), calls.size());
        int[] cases = sample.cases();
        return of(
                classes,
                Arrays.stream(cases).mapToObj(truth::get).toList(),
                Arrays.stream(cases).mapToObj(calls::get).toList());
    }

    /** Returns the classes, in order. */
    public List<String> classes() {
        return classes;
    }

    /** Returns the number of cases of one class that were called another, or the same. */
    public long count(String truth, String call) {
        return counts[index(classes, truth)][index(classes, call)];
    }

    /** Returns the number of cases. */
    public long total() {
        return weighted((truth, call) -> 1);
    }

    /** Returns the counts for one class against all the others. */
    public BinaryConfusion oneVersusRest(String name) {
        int i = index(classes, name);
        long hits = counts[i][i];
        return new BinaryConfusion(hits, called(i) - hits, actual(i) - hits, total() - called(i) - actual(i) + hits);
    }

    /** Returns the share of calls that were right. */
    public OptionalDouble accuracy() {
        return Numbers.ratio((double) weighted((truth, call) -> truth == call ? 1 : 0), (double) total());
    }

    /** Returns the mean sensitivity of the classes, naming those that have no case. */
    public MacroMean balancedAccuracy() {
        return MacroMean.over(classes, name -> oneVersusRest(name).sensitivity());
    }

    /** Returns Cohen's kappa, in which every disagreement costs the same. */
    public OptionalDouble kappa() {
        return weightedKappa((truth, call) -> truth == call ? 0 : 1);
    }

    /** Returns Cohen's kappa for ordered classes, in which a disagreement costs its distance. */
    public OptionalDouble linearKappa() {
        return weightedKappa((truth, call) -> Math.abs(truth - call));
    }

    /** Returns Cohen's kappa for ordered classes, in which a disagreement costs its distance squared. */
    public OptionalDouble quadraticKappa() {
        return weightedKappa((truth, call) -> (truth - call) * (truth - call));
    }

    private OptionalDouble weightedKappa(IntBinaryOperator cost) {
        double byChance = 0;
        for (int truth = 0; truth < counts.length; truth++) {
            for (int call = 0; call < counts.length; call++) {
                byChance += (double) actual(truth) * called(call) * cost.applyAsInt(truth, call);
            }
        }
        return Numbers.defined(1 - (double) weighted(cost) * total() / byChance);
    }

    private long weighted(IntBinaryOperator weight) {
        long sum = 0;
        for (int truth = 0; truth < counts.length; truth++) {
            for (int call = 0; call < counts.length; call++) {
                sum += counts[truth][call] * weight.applyAsInt(truth, call);
            }
        }
        return sum;
    }

    private long actual(int i) {
        return Arrays.stream(counts[i]).sum();
    }

    private long called(int i) {
        return Arrays.stream(counts).mapToLong(row -> row[i]).sum();
    }

    private static int index(List<String> classes, String name) {
        int index = classes.indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(name + " is not among " + classes);
        }
        return index;
    }

    @Override
    public String toString() {
        return IntStream.range(0, counts.length)
                .mapToObj(i -> classes.get(i) + " called " + Arrays.toString(counts[i]))
                .collect(Collectors.joining("; "));
    }
}
