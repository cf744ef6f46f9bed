package org.octgrader.eval.study;

import java.util.Optional;
import java.util.function.Function;
import org.octgrader.eval.metrics.Comparison;
import org.octgrader.eval.metrics.Estimate;
import org.octgrader.eval.study.StagedVolume.Prediction;
import org.octgrader.staging.StageFinding;

/**
 * The volumes that a screen flags for one finding. It needs grades for those volumes alone.
 *
 * @param flagged the positive calls with a sufficient margin
 * @param indeterminate the positive calls with a lower one
 * @param graded the flagged volumes that have a reference grade
 * @param ppv the share of those that have the finding
 */
public record Screening(long flagged, long indeterminate, long graded, Estimate ppv) {
    static Screening of(Volumes volumes, StageFinding finding, double leastMargin) {
        Function<StagedVolume, Optional<Boolean>> flag = volume -> volume.prediction(finding)
                .filter(found -> found.present() && found.margin() >= leastMargin)
                .map(Prediction::present);
        long positives = volumes.count(
                volume -> volume.prediction(finding).map(Prediction::present).filter(present -> present));
        Comparison comparison = volumes.compare(volume -> volume.graded(finding), flag);
        return new Screening(
                volumes.count(flag),
                positives - volumes.count(flag),
                comparison.confusion().total(),
                volumes.bootstrap()
                        .estimate(sample -> comparison.confusion(sample).ppv()));
    }
}
