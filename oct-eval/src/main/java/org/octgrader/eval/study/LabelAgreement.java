package org.octgrader.eval.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Median;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.Comparison;
import org.octgrader.eval.metrics.Grades;
import org.octgrader.eval.metrics.MacroMean;
import org.octgrader.eval.metrics.Ratings;
import org.octgrader.labels.Vote;

/** How the graders agree on one label, on the images to which at least two of them gave a definite grade. */
public final class LabelAgreement {
    private record Measure(String grader, Majority majority) {}

    private final List<String> graders;
    private final List<Vote> votes;
    private final Map<String, Grades> grades;
    private final Map<Measure, Agreement> agreements;
    private final Ratings ratings;

    LabelAgreement(GradeTable table, String label, Bootstrap bootstrap) {
        graders = table.graders();
        // Against a vote of one, that one grader would always be right.
        votes = table.votes(label).stream()
                .map(vote -> vote.present() + vote.absent() < 2 ? new Vote(0, 0, vote.possible()) : vote)
                .toList();
        grades = Keyed.map(graders, grader -> table.gradesBy(grader, label));
        ratings = Ratings.of(List.copyOf(grades.values()));
        Grades full = GradeTable.majority(votes);
        Map<Measure, Comparison> comparisons = new LinkedHashMap<>();
        grades.forEach((grader, own) -> {
            comparisons.put(new Measure(grader, Majority.FULL), Comparison.of(full, own));
            comparisons.put(new Measure(grader, Majority.LEAVE_OUT), Comparison.of(recount(own, -1), own));
        });
        agreements = Agreement.measure(comparisons, bootstrap);
    }

    /** Returns one grader against a vote. */
    public Agreement grader(String grader, Majority majority) {
        Keyed.get(grades, grader);
        return Keyed.get(agreements, new Measure(grader, majority));
    }

    /** Returns the kappas of the graders for whom it is defined. */
    public double[] kappas(Majority majority) {
        return graders.stream()
                .flatMapToDouble(name -> grader(name, majority).kappa().value().stream())
                .toArray();
    }

    /** Returns the median of {@link #kappas}. */
    public OptionalDouble medianKappa(Majority majority) {
        double[] kappas = kappas(majority);
        return kappas.length == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(Median.withDefaults().evaluate(kappas));
    }

    /** Returns the second grader against the first, on the images to which both gave a definite grade. */
    public BinaryConfusion pair(String first, String second) {
        return Comparison.of(Keyed.get(grades, first), Keyed.get(grades, second))
                .confusion();
    }

    /** Returns the mean kappa across pairs of graders. */
    public MacroMean meanPairwiseKappa() {
        Map<String, OptionalDouble> kappas = new LinkedHashMap<>();
        for (int i = 0; i < graders.size(); i++) {
            for (String second : graders.subList(i + 1, graders.size())) {
                kappas.put(
                        graders.get(i) + " and " + second,
                        pair(graders.get(i), second).kappa());
            }
        }
        return MacroMean.over(kappas.keySet(), pair -> Keyed.get(kappas, pair));
    }

    /** Returns all the grades together, for Fleiss' kappa, Krippendorff's alpha and Gwet's AC1. */
    public Ratings ratings() {
        return ratings;
    }

    /** Returns the number of images on which the label won the vote, ties included. */
    public int positives() {
        return (int) votes.stream().filter(Vote::isPresent).count();
    }

    /** Returns the number of images on which the vote was tied. */
    public int ties() {
        return (int) votes.stream().filter(Vote::isTie).count();
    }

    Grades majority() {
        return GradeTable.majority(votes);
    }

    Grades majorityWithout(String grader) {
        return recount(Keyed.get(grades, grader), -1);
    }

    Grades majorityWith(Grades voter) {
        return recount(voter, 1);
    }

    /** Adds or withdraws one voter. An image whose vote is undecided stays so. */
    private Grades recount(Grades voter, int change) {
        return GradeTable.majority(IntStream.range(0, votes.size())
                .mapToObj(i -> {
                    Vote vote = votes.get(i);
                    int present = voter.isPresent(i) ? change : 0;
                    return voter.isKnown(i) && vote.isDecided()
                            ? new Vote(vote.present() + present, vote.absent() + change - present, vote.possible())
                            : vote;
                })
                .toList());
    }

    @Override
    public String toString() {
        return positives() + " positives, " + ratings;
    }
}
