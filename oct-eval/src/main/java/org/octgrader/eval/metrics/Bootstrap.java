package org.octgrader.eval.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.apache.commons.statistics.descriptive.Quantile;

/**
 * Confidence intervals that resample whole patients, because the scans of one patient are not independent. Every call
 * sees the same resamples, so the interval of a difference between two models is a paired one.
 */
public final class Bootstrap {
    private static final Quantile LINEAR = Quantile.withDefaults().with(Quantile.EstimationMethod.HF7);

    private final Groups patients;
    private final int samples;
    private final long seed;

    private Bootstrap(Groups patients, int samples, long seed) {
        this.patients = patients;
        this.samples = samples;
        this.seed = seed;
    }

    /**
     * Prepares resamples.
     *
     * @param patients the patient of each case, compared by {@code equals}
     * @param samples how many resamples to draw; 2,000 is usual, and 0 gives no intervals
     */
    public static Bootstrap overPatients(List<?> patients, int samples, long seed) {
        Numbers.require(samples >= 0, "the number of samples is negative: " + samples);
        return new Bootstrap(new Groups(patients), samples, seed);
    }

    /** Returns the number of distinct patients. */
    public int patients() {
        return patients.count();
    }

    Groups groups() {
        return patients;
    }

    /** Estimates a metric of calls, such as {@code BinaryConfusion::kappa}. */
    public Estimate estimate(boolean[] truth, boolean[] calls, Function<BinaryConfusion, OptionalDouble> metric) {
        Comparison comparison = Comparison.of(Grades.of(truth), Grades.of(calls));
        return estimate(sample -> metric.apply(comparison.confusion(sample)));
    }

    /** Estimates a metric of scores, such as {@code RocCurve::auc}. */
    public Estimate estimate(boolean[] truth, double[] scores, Function<RocCurve, OptionalDouble> metric) {
        Ranking ranking = Ranking.of(Grades.of(truth), scores);
        return estimate(sample -> metric.apply(ranking.roc(sample)));
    }

    /** Estimates any statistic of the cases. */
    public Estimate estimate(Function<BootstrapSample, OptionalDouble> statistic) {
        return estimateAll(sample -> List.of(statistic.apply(sample))).get(0);
    }

    /** Estimates several statistics in one pass. The function returns as many each time, in the same order. */
    public List<Estimate> estimateAll(Function<BootstrapSample, List<OptionalDouble>> statistics) {
        List<OptionalDouble> values = statistics.apply(BootstrapSample.everyCase(patients));
        int draws = patients.count() < 2 ? 0 : samples;
        double[][] defined = new double[values.size()][draws];
        int[] counts = new int[values.size()];
        SplittableRandom random = new SplittableRandom(seed);
        for (int draw = 0; draw < draws; draw++) {
            List<OptionalDouble> drawn = statistics.apply(draw(random));
            for (int i = 0; i < counts.length; i++) {
                if (drawn.get(i).isPresent()) {
                    defined[i][counts[i]++] = drawn.get(i).getAsDouble();
                }
            }
        }
        List<Estimate> estimates = new ArrayList<>();
        for (int i = 0; i < counts.length; i++) {
            estimates.add(withLimits(values.get(i), Arrays.copyOf(defined[i], counts[i]), draws));
        }
        return List.copyOf(estimates);
    }

    private static Estimate withLimits(OptionalDouble value, double[] drawn, int draws) {
        if (value.isPresent() && drawn.length > draws / 2) {
            double[] limits = LINEAR.evaluate(drawn, 0.025, 0.975);
            // Six right out of six resample to "1 to 1", which would read as certainty.
            if (limits[0] < limits[1]) {
                return new Estimate(
                        value, OptionalDouble.of(limits[0]), OptionalDouble.of(limits[1]), draws - drawn.length);
            }
        }
        return new Estimate(value, OptionalDouble.empty(), OptionalDouble.empty(), draws - drawn.length);
    }

    private BootstrapSample draw(SplittableRandom random) {
        int[] times = new int[patients.count()];
        for (int i = 0; i < times.length; i++) {
            times[random.nextInt(times.length)]++;
        }
        return new BootstrapSample(patients, times);
    }
}
