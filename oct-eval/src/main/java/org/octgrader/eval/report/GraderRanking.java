package org.octgrader.eval.report;

import static org.octgrader.eval.report.TableBuilder.text;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.apache.commons.statistics.descriptive.Median;
import org.octgrader.eval.study.GraderStudy;
import org.octgrader.eval.study.Majority;

/** Orders the graders by their mean kappa against the majority of the others, and says who stands apart. */
record GraderRanking(GraderStudy study) {
    // A pointer for the reader, and no test: half of one of the usual bands of kappa, such as "moderate".
    private static final double OUTLYING_GAP = 0.1;

    /** Returns the graders, the one who agrees most first. */
    List<String> graders() {
        return TableBuilder.ranked(study.graders(), this::kappa);
    }

    /** Returns a sentence on who agrees least. Of two graders, neither can be said to. */
    Optional<String> outliers() {
        List<String> scored =
                graders().stream().filter(grader -> kappa(grader).isPresent()).toList();
        if (scored.size() < 3) {
            return Optional.empty();
        }
        double median = Median.withDefaults()
                .evaluate(scored.stream()
                        .flatMapToDouble(grader -> kappa(grader).stream())
                        .toArray());
        String outlying = scored.stream()
                .filter(grader -> kappa(grader).orElseThrow() < median - OUTLYING_GAP)
                .map(this::withKappa)
                .collect(Collectors.joining(", "));
        String rule = "mean leave-out kappa more than " + OUTLYING_GAP + " below the median grader's "
                + text(OptionalDouble.of(median));
        return Optional.of(
                outlying.isEmpty()
                        ? "No grader has a " + rule + ". The lowest is " + withKappa(scored.get(scored.size() - 1))
                                + "."
                        : "Outlying, with a " + rule + ": " + outlying + ".");
    }

    private String withKappa(String grader) {
        return grader + " (" + text(kappa(grader)) + ")";
    }

    private OptionalDouble kappa(String grader) {
        return study.meanKappa(grader, Majority.LEAVE_OUT).mean();
    }
}
