package org.octgrader.train.biomarkers;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Manifest;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Label;
import org.octgrader.logits.Ensemble;
import org.octgrader.train.data.Augmentation;
import org.octgrader.train.data.Example;

/** How far the members stray from their mean, for fast mode. Augmented pictures stand in for scans that none has seen. */
final class MemberSpread {
    /** Members also stray far from the threshold, where it cannot matter. */
    private static final double NEAR_LOGITS = 2.5;

    private final List<List<BScanGrade>> members;

    MemberSpread(ExampleGrader ensemble, List<Example> examples) {
        Manifest manifest = ensemble.bundle().manifest();
        Augmentation augmentation = new Augmentation(
                manifest.biomarkers().labels().stream().map(Label::name).toList());
        members = IntStream.range(0, manifest.biomarkers().members().size())
                .mapToObj(
                        member -> manifest.withBiomarkers(manifest.biomarkers().withOnlyMember(member)))
                .map(alone -> ensemble.with(ensemble.bundle().with(alone, Map.of())))
                .map(member -> member.of(
                        examples,
                        example -> augmentation
                                .part(
                                        example,
                                        new SplittableRandom(
                                                example.fingerprint().hashCode()))
                                .scan()))
                .toList();
    }

    /** Returns the standard deviation in logits, or null where no picture came near the threshold. */
    @Nullable
    Double of(Label label, double threshold) {
        DoubleSummaryStatistics variances = new DoubleSummaryStatistics();
        for (int i = 0; i < members.get(0).size(); i++) {
            int row = i;
            List<Double> logits = members.stream()
                    .map(grades -> Ensemble.logit(BiomarkerEvidence.probability(grades.get(row), label)))
                    .toList();
            double mean = logits.stream().mapToDouble(logit -> logit).average().orElseThrow();
            if (Math.abs(mean - Ensemble.logit(threshold)) < NEAR_LOGITS) {
                variances.accept(logits.stream()
                                .mapToDouble(logit -> (logit - mean) * (logit - mean))
                                .sum()
                        / (logits.size() - 1));
            }
        }
        return variances.getCount() == 0 || members.size() < 2
                ? null
                : Math.rint(1000 * Math.sqrt(variances.getAverage())) / 1000;
    }
}
