package org.octgrader.train.biomarkers;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Ensemble;
import org.octgrader.train.data.Augmentation;
import org.octgrader.train.data.Example;

/** How far the members stray from their mean, for fast mode. Augmented pictures stand in for scans that none has seen. */
final class MemberSpread {
    /** Members also stray far from the threshold, where it cannot matter. */
    private static final double NEAR_LOGITS = 2.5;

    private final List<List<BScanGrade>> members;

    MemberSpread(Predictions ensemble, List<Example> examples) {
        members = IntStream.range(
                        0, ensemble.bundle().manifest().biomarkers().members().size())
                .mapToObj(member -> ensemble.member(member)
                        .of(
                                examples,
                                example -> Augmentation.of(
                                        example.scan(),
                                        false,
                                        new SplittableRandom(
                                                example.fingerprint().hashCode()))))
                .toList();
    }

    /** Returns the standard deviation in logits, or null where no picture came near the threshold. */
    @Nullable
    Double of(Biomarker biomarker, double threshold) {
        DoubleSummaryStatistics variances = new DoubleSummaryStatistics();
        for (int i = 0; i < members.get(0).size(); i++) {
            int row = i;
            List<Double> logits = members.stream()
                    .map(grades -> Ensemble.logit(BiomarkerEvidence.probability(grades.get(row), biomarker)))
                    .toList();
            double mean = logits.stream().mapToDouble(logit -> logit).average().orElseThrow();
            if (Math.abs(mean - Ensemble.logit(threshold)) < NEAR_LOGITS) {
                variances.accept(logits.stream()
                                .mapToDouble(logit -> (logit - mean) * (logit - mean))
                                .sum()
                        / (logits.size() - 1));
            }
        }
        return variances.getCount() == 0 ? null : Math.rint(1000 * Math.sqrt(variances.getAverage())) / 1000;
    }
}
