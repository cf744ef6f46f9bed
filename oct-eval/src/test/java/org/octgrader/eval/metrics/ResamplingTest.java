package org.octgrader.eval.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ResamplingTest {
    @Property(tries = 20, seed = "1")
    void aucIsTheShareOfPairsInOrder(@ForAll long seed, @ForAll @IntRange(min = 4200, max = 5000) int size) {
        Random random = new Random(seed);
        boolean[] truth = flags(random, size);
        double[] scores = random.doubles(size, -3, 3)
                .map(score -> score < 1 && score > -1 ? Math.rint(score * 5) / 5 : score)
                .toArray();
        double[] positives = IntStream.range(0, size)
                .filter(i -> truth[i])
                .mapToDouble(i -> scores[i])
                .toArray();
        double[] negatives = IntStream.range(0, size)
                .filter(i -> !truth[i])
                .mapToDouble(i -> scores[i])
                .toArray();

        double pairsInOrder = MannWhitney.test(positives, negatives).u().orElseThrow();
        assertThat(RocCurve.of(truth, scores).auc())
                .hasValueCloseTo(pairsInOrder / positives.length / negatives.length, within(1e-12));
    }

    @Property(tries = 50, seed = "2")
    void weightsCountAsCopies(@ForAll long seed, @ForAll @IntRange(min = 1, max = 200) int size) {
        Random random = new Random(seed);
        boolean[] truth = flags(random, size);
        boolean[] calls = flags(random, size);
        double[] scores = random.ints(size, 0, 20).asDoubleStream().toArray();
        // Sorted, the cases of a patient form runs, some longer than a machine word.
        IntStream ids = random.ints(size, 0, 1 + random.nextInt(size));
        Groups patients =
                new Groups((random.nextBoolean() ? ids.sorted() : ids).boxed().toList());
        BootstrapSample sample = new BootstrapSample(
                patients, random.ints(patients.count(), 0, 9).toArray());
        int[] cases = sample.cases();

        assertThat(Comparison.of(Grades.of(truth), Grades.of(calls)).confusion(sample))
                .isEqualTo(BinaryConfusion.of(pick(truth, cases), pick(calls, cases)));
        assertThat(Ranking.of(Grades.of(truth), scores).roc(sample).points())
                .isEqualTo(RocCurve.of(
                                pick(truth, cases),
                                Arrays.stream(cases).mapToDouble(i -> scores[i]).toArray())
                        .points());
    }

    @Property(tries = 50, seed = "4")
    void areasAreThoseOfTheCurve(@ForAll long seed) {
        Random random = new Random(seed);
        Ranking ranking = Ranking.of(
                Grades.of(100, i -> i % 7 > 0, i -> i % 10 == 0),
                random.ints(100, 0, 60).asDoubleStream().toArray());
        Bootstrap bootstrap = Bootstrap.overPatients(
                random.ints(100, 0, 1 + random.nextInt(40)).boxed().toList(), 0, 0);
        Function<BootstrapSample, Areas> areas = ranking.areas(bootstrap);

        for (int draw = 0; draw < 5; draw++) {
            BootstrapSample sample = new BootstrapSample(
                    bootstrap.groups(), random.ints(bootstrap.patients(), 0, 3).toArray());
            RocCurve curve = ranking.roc(sample);
            assertThat(areas.apply(sample)).isEqualTo(new Areas(curve.auc(), curve.averagePrecision()));
        }
    }

    @Test
    void aFlawlessScoreHasNoInterval() {
        Estimate accuracy = Bootstrap.overPatients(List.of(1, 2, 3), 100, 1)
                .estimate(new boolean[3], new boolean[3], BinaryConfusion::accuracy);

        assertThat(accuracy).isEqualTo(Estimate.of(OptionalDouble.of(1)));
    }

    @Test
    void copiesOfAScanDoNotNarrowTheInterval() {
        // 50 of 100 patients are right: scipy.stats.binom.ppf([0.025, 0.975], 100, 0.5) is 40 and 60.
        List<Integer> patients = IntStream.range(0, 1000).mapToObj(i -> i / 10).toList();
        boolean[] calls = new boolean[1000];
        Arrays.fill(calls, 0, 500, true);

        Estimate accuracy =
                Bootstrap.overPatients(patients, 4000, 1).estimate(new boolean[1000], calls, BinaryConfusion::accuracy);

        assertThat(accuracy.value()).hasValue(0.5);
        assertThat(accuracy.low()).hasValueCloseTo(0.40, within(0.011));
        assertThat(accuracy.high()).hasValueCloseTo(0.60, within(0.011));
    }

    @Test
    void theSeedFixesTheInterval() {
        Random random = new Random(3);
        boolean[] truth = flags(random, 40);
        double[] scores = random.doubles(40).toArray();
        List<Integer> patients = IntStream.range(0, 40).boxed().toList();

        assertThat(Bootstrap.overPatients(patients, 100, 1).estimate(truth, scores, RocCurve::auc))
                .isEqualTo(Bootstrap.overPatients(patients, 100, 1).estimate(truth, scores, RocCurve::auc))
                .isNotEqualTo(Bootstrap.overPatients(patients, 100, 2).estimate(truth, scores, RocCurve::auc));
    }

    @Test
    void onePatientOrMostlyUndefinedSamplesGiveNoInterval() {
        assertThat(Bootstrap.overPatients(List.of("a", "a"), 100, 1)
                        .estimate(sample -> OptionalDouble.of(1))
                        .low())
                .isEmpty();
        Estimate rare = Bootstrap.overPatients(List.of(1, 2, 3), 100, 1)
                .estimate(
                        sample -> sample.weight(0) == 1 ? OptionalDouble.of(sample.weight(1)) : OptionalDouble.empty());
        assertThat(rare.low()).isEmpty();
        assertThat(rare.undefinedSamples()).isGreaterThan(50);
    }

    @Property(tries = 30, seed = "3")
    void splitsKeepPatientsTogetherAndStrataEven(@ForAll long seed) {
        List<Integer> patients = new Random(seed).ints(500, 0, 150).boxed().toList();
        List<Boolean> strata =
                patients.stream().map(patient -> patient % 3 == 0).toList();
        boolean[] positive = new boolean[500];
        IntStream.range(0, 500).forEach(i -> positive[i] = strata.get(i));

        int[] folds = PatientSplits.folds(patients, strata, 5, seed);
        boolean[] heldOut = PatientSplits.holdOut(patients, positive, 0.1, seed);

        int[] positivesInFold = new int[5];
        for (int i = 0; i < 500; i++) {
            int first = patients.indexOf(patients.get(i));
            assertThat(folds[i]).isEqualTo(folds[first]);
            assertThat(heldOut[i]).isEqualTo(heldOut[first]);
            positivesInFold[folds[i]] += positive[i] ? 1 : 0;
        }
        var spread = Arrays.stream(positivesInFold).summaryStatistics();
        assertThat(spread.getMax() - spread.getMin()).isLessThanOrEqualTo(3);
        assertThat(IntStream.range(0, 500)
                        .filter(i -> heldOut[i] && positive[i])
                        .map(patients::get)
                        .distinct())
                .hasSize(5);
    }

    private static boolean[] flags(Random random, int size) {
        boolean[] flags = new boolean[size];
        IntStream.range(0, size).forEach(i -> flags[i] = random.nextBoolean());
        return flags;
    }

    private static boolean[] pick(boolean[] flags, int[] cases) {
        boolean[] picked = new boolean[cases.length];
        IntStream.range(0, cases.length).forEach(i -> picked[i] = flags[cases[i]]);
        return picked;
    }
}
