package org.octgrader.train.staging;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.octgrader.bundle.Evidence;
import org.octgrader.eval.study.MarginStudy;
import org.octgrader.eval.study.StagedVolume;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.staging.Coverage;
import org.octgrader.staging.DropoutRuns;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.StageRules;
import org.octgrader.staging.Staging;
import org.octgrader.staging.VolumeFinding;
import org.octgrader.train.evidence.Figures;
import org.octgrader.train.evidence.Scored;
import org.octgrader.train.evidence.Thresholds;

/**
 * How one finding's classifier did on the test stacks.
 *
 * @param marginThreshold the middle one of those that were fitted on validation stacks
 * @param test its answer for each test stack
 */
record StagerEvidence(
        StageFinding finding,
        double marginThreshold,
        List<VolumeFinding> test,
        Figures all,
        Figures diseased,
        MarginStudy margins) {
    static final double THRESHOLD = 0.5;

    /** The best MCC is always had by keeping almost nothing, so a threshold must keep this share. */
    static final double LEAST_COVERAGE = 0.8;

    /** A validation set with few mistakes would let any margin pass as confident. */
    static final double LEAST_MARGIN = 0.6;

    private static final double UNFITTED_MARGIN = 0.8;

    /** Returns a classifier's answers for the test stacks, with a margin threshold from the validation stacks. */
    static List<VolumeFinding> answers(VolumeClassifier classifier, List<Stack> validation, List<Stack> test) {
        double fitted = margins(classifier.finding, validation, answers(classifier, validation, 0))
                .bestThreshold(LEAST_COVERAGE)
                .orElse(UNFITTED_MARGIN);
        return answers(classifier, test, Math.max(LEAST_MARGIN, fitted));
    }

    static StagerEvidence of(StageFinding finding, List<Stack> test, List<VolumeFinding> answers) {
        double margin = answers.stream()
                .mapToDouble(VolumeFinding::marginThreshold)
                .sorted()
                .toArray()[answers.size() / 2];
        List<Scored> cases = IntStream.range(0, test.size())
                .filter(i -> test.get(i).isLabelled(finding))
                .mapToObj(i -> new Scored(
                        test.get(i).patient(),
                        0,
                        test.get(i).has(finding),
                        !test.get(i).has(StageFinding.NORMAL),
                        answers.get(i).runs().mean()))
                .toList();
        Thresholds fixed = Thresholds.fixed(THRESHOLD);
        return new StagerEvidence(
                finding,
                margin,
                answers,
                Figures.of(cases, fixed),
                Figures.of(cases.stream().filter(Scored::diseased).toList(), fixed),
                margins(finding, test, answers));
    }

    /** Returns the stage of one test stack, as a grader would give it for a device that was checked. */
    static Staging stage(List<StagerEvidence> findings, Stack stack, int index) {
        Map<StageFinding, VolumeFinding> assessed = findings.stream()
                .filter(found -> found.evidence().passesGate())
                .collect(Collectors.toMap(
                        StagerEvidence::finding, found -> found.test().get(index)));
        VolumeBiomarkers biomarkers =
                new VolumeBiomarkers(stack.slices().stream().map(Slice::grade).toList());
        return new StageRules(biomarkers, assessed, Coverage.of(biomarkers), List.of(), false).stage(List.of(), "");
    }

    Evidence evidence() {
        return (finding == StageFinding.NORMAL ? all : Figures.forGate(all, diseased)).evidence();
    }

    private static List<VolumeFinding> answers(VolumeClassifier classifier, List<Stack> stacks, double margin) {
        return IntStream.range(0, stacks.size())
                .mapToObj(i -> new VolumeFinding(classifier.runs(stacks.get(i), i), THRESHOLD, margin))
                .toList();
    }

    private static MarginStudy margins(StageFinding finding, List<Stack> stacks, List<VolumeFinding> answers) {
        List<StagedVolume> volumes = IntStream.range(0, stacks.size())
                .mapToObj(i -> {
                    Stack stack = stacks.get(i);
                    DropoutRuns runs = answers.get(i).runs();
                    return new StagedVolume(
                            String.valueOf(stack.patient()),
                            Map.of(finding, StagedVolume.Prediction.of(runs.mean(), runs.margin(), 0)),
                            stack.isLabelled(finding) ? Map.of(finding, stack.has(finding)) : Map.of(),
                            List.of(),
                            Optional.empty());
                })
                .toList();
        return MarginStudy.of(volumes, finding);
    }
}
