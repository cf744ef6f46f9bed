package org.octgrader.eval.study;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.octgrader.eval.metrics.Areas;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.BootstrapSample;
import org.octgrader.eval.metrics.Calibration;
import org.octgrader.eval.metrics.Comparison;
import org.octgrader.eval.metrics.Estimate;
import org.octgrader.eval.metrics.Grades;
import org.octgrader.eval.metrics.Ranking;
import org.octgrader.eval.metrics.RocCurve;

/** How a model did on one label, over the cases that have both a prediction and a definite reference grade. */
public final class Performance {
    private static final int CALIBRATION_BINS = 10;

    private final BinaryConfusion confusion;
    private final RocCurve roc;
    private final Calibration calibration;
    private final List<Estimate> estimates;

    Performance(Grades reference, Grades calls, double[] probabilities, Bootstrap bootstrap) {
        Comparison comparison = Comparison.of(reference, calls);
        Ranking ranking = Ranking.of(reference, probabilities);
        confusion = comparison.confusion();
        roc = ranking.roc();
        calibration = ranking.calibration(CALIBRATION_BINS);
        Function<BootstrapSample, Areas> areasOf = ranking.areas(bootstrap);
        estimates = bootstrap.estimateAll(sample -> {
            BinaryConfusion counts = comparison.confusion(sample);
            Areas areas = areasOf.apply(sample);
            return Arrays.stream(Metric.values())
                    .map(metric -> metric.of(counts, areas))
                    .toList();
        });
    }

    /** Returns a metric with its interval. */
    @SuppressWarnings("EnumOrdinal") // The estimates were made in this order.
    public Estimate get(Metric metric) {
        return estimates.get(metric.ordinal());
    }

    /** Returns the counts of the calls. */
    public BinaryConfusion confusion() {
        return confusion;
    }

    /** Returns the curve of the probabilities. */
    public RocCurve roc() {
        return roc;
    }

    /** Returns the Brier score, and the reliability curve in ten bins. */
    public Calibration calibration() {
        return calibration;
    }

    @Override
    public String toString() {
        return "kappa " + get(Metric.KAPPA) + ", AUC " + get(Metric.AUC) + " on " + confusion.total() + " cases";
    }
}
