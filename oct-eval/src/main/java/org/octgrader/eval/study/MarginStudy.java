package org.octgrader.eval.study;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.octgrader.eval.metrics.MannWhitney;
import org.octgrader.eval.study.StagedVolume.Prediction;
import org.octgrader.staging.StageFinding;

/** Whether the margin of confidence tells right calls from wrong ones, for one finding. */
public final class MarginStudy {
    private static final List<Double> GRID =
            IntStream.rangeClosed(0, 20).mapToObj(step -> step / 20.0).toList();

    private final double[] right;
    private final double[] wrong;
    private final Map<Double, CoveredCalls> byThreshold;

    MarginStudy(Volumes volumes, StageFinding finding) {
        right = margins(volumes, finding, true);
        wrong = margins(volumes, finding, false);
        long graded = volumes.count(volume -> volume.graded(finding));
        byThreshold = Keyed.map(
                GRID,
                least -> new CoveredCalls(
                        volumes.compare(
                                        volume -> volume.graded(finding),
                                        volume -> volume.prediction(finding)
                                                .filter(found -> found.margin() >= least)
                                                .map(Prediction::present))
                                .confusion(),
                        graded));
    }

    /** Studies one finding's margins alone, on the volumes that have both a call and a grade for it. */
    public static MarginStudy of(List<StagedVolume> volumes, StageFinding finding) {
        return new MarginStudy(Volumes.of(volumes, StudyOptions.DEFAULTS.withBootstrap(0, 0)), finding);
    }

    private static double[] margins(Volumes volumes, StageFinding finding, boolean right) {
        return volumes.all().stream()
                .filter(volume -> volume.graded(finding).isPresent())
                .flatMap(volume -> volume.prediction(finding).stream()
                        .filter(found ->
                                (found.present() == volume.graded(finding).orElseThrow()) == right))
                .mapToDouble(Prediction::margin)
                .toArray();
    }

    /** Returns the margins of the calls that were right. */
    public double[] ofRightCalls() {
        return right.clone();
    }

    /** Returns the margins of the calls that were wrong. */
    public double[] ofWrongCalls() {
        return wrong.clone();
    }

    /** Tests the margins of right calls against those of wrong calls, taking the volumes to be independent. */
    public MannWhitney test() {
        return MannWhitney.test(right, wrong);
    }

    /** Returns the calls whose margin is at least each threshold, from 0 to 1 in steps of 0.05. */
    public Map<Double, CoveredCalls> byThreshold() {
        return byThreshold;
    }

    /**
     * Returns the threshold with the best MCC among those that keep enough volumes, the lowest of them on a tie. Choose
     * it on validation data, and score it on other data.
     */
    public OptionalDouble bestThreshold(double leastCoverage) {
        return byThreshold.entrySet().stream()
                .filter(entry -> entry.getValue().coverage().orElse(Double.NaN) >= leastCoverage
                        && entry.getValue().confusion().mcc().isPresent())
                .max(Comparator.<Map.Entry<Double, CoveredCalls>>comparingDouble(
                                entry -> entry.getValue().confusion().mcc().orElseThrow())
                        .thenComparingDouble(entry -> -entry.getKey()))
                .stream()
                .mapToDouble(Map.Entry::getKey)
                .findAny();
    }

    @Override
    public String toString() {
        return "margins of " + right.length + " right and " + wrong.length + " wrong calls";
    }
}
