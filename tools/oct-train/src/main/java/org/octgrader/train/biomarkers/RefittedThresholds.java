package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Evidence;
import org.octgrader.grading.BScanGrade;
import org.octgrader.train.data.Example;
import org.octgrader.train.evidence.Figures;
import org.octgrader.train.evidence.Markdown;
import org.octgrader.train.evidence.Shortfall;

/**
 * An ensemble's thresholds and evidence, refitted on a site's labelled B-scans. An output keeps what it had wherever those
 * are too few, since a small set can show neither that it works nor that it fails.
 */
public final class RefittedThresholds {
    /** What the site's labels say of one output. */
    private enum Outcome {
        TOO_FEW_TO_FIT,
        FAILED,
        /** The threshold is refitted, but the evidence would not pass the gate by itself, so the earlier evidence stays. */
        FITTED,
        PASSED
    }

    private record Refit(BiomarkerModel.Output before, BiomarkerEvidence.Output measured) {
        Outcome outcome() {
            Evidence evidence = measured.evidence();
            if (evidence.positivePatients() < Evidence.FEWEST_TO_JUDGE
                    || !measured.all().hasEnoughNegatives()) {
                return Outcome.TOO_FEW_TO_FIT;
            }
            if (evidence.fails()) {
                return Outcome.FAILED;
            }
            return evidence.passesGate() && !measured.lacksOtherDiseases() ? Outcome.PASSED : Outcome.FITTED;
        }

        BiomarkerModel.Output at(double refitted) {
            return switch (outcome()) {
                case TOO_FEW_TO_FIT -> before;
                case FAILED -> with(before.threshold(), measured.evidence());
                case FITTED -> with(refitted, before.evidence());
                case PASSED -> with(refitted, measured.evidence());
            };
        }

        private BiomarkerModel.Output with(double threshold, @Nullable Evidence evidence) {
            return new BiomarkerModel.Output(
                    before.label(), threshold, before.columnThreshold(), evidence, before.spread());
        }
    }

    private final BiomarkerEvidence evidence;
    private final List<Refit> refits;

    /**
     * Fits each threshold.
     *
     * @param before the outputs that the site's scans have had until now
     * @param examples B-scans that are in a fold, with the values of the outputs' labels
     * @param grades what the ensemble made of each
     */
    public RefittedThresholds(List<BiomarkerModel.Output> before, List<Example> examples, List<BScanGrade> grades) {
        evidence = new BiomarkerEvidence(
                before.stream().map(BiomarkerModel.Output::label).toList(), examples, grades);
        refits = IntStream.range(0, before.size())
                .mapToObj(i -> new Refit(before.get(i), evidence.outputs().get(i)))
                .toList();
    }

    /** Returns the outputs with thresholds fitted on all patients. */
    public List<BiomarkerModel.Output> outputs() {
        return refits.stream()
                .map(refit -> refit.at(refit.measured().thresholds().shipped()))
                .toList();
    }

    /** Returns the outputs with thresholds that never saw the patients of a fold. */
    public List<BiomarkerModel.Output> outputsWithout(int fold) {
        return refits.stream()
                .map(refit -> refit.at(refit.measured().thresholds().without(fold)))
                .toList();
    }

    /** Returns a line for each output that has labels, and one for those that have none. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>();
        List<String> unlabelled = new ArrayList<>();
        for (Refit refit : refits) {
            if (refit.measured().all().cases() == 0) {
                unlabelled.add(refit.before().label().name());
            } else {
                lines.add(refit.before().label() + ": " + inWords(refit));
            }
        }
        if (!unlabelled.isEmpty()) {
            lines.add(String.join(", ", unlabelled) + ": unchanged; no B-scan is labelled.");
        }
        return lines;
    }

    /** Adds the figures on the site's B-scans, if there are any, to a model card. */
    public void writeFigures(Markdown card, String labelOrigin) {
        if (!evidence.examples().isEmpty()) {
            card.paragraph("## On the calibration set alone");
            new BiomarkerCard(card, evidence)
                    .figures(
                            "These figures are the ensemble's, and hold only if it was not trained on these patients.",
                            labelOrigin);
        }
    }

    private static String inWords(Refit refit) {
        BiomarkerEvidence.Output measured = refit.measured();
        Figures all = measured.all();
        String kappa = "kappa "
                + Markdown.format(Objects.requireNonNullElse(measured.evidence().kappa(), OptionalDouble.empty()))
                + (measured.lacksOtherDiseases() ? " among all B-scans, " : ", ") + all.positivePatients()
                + " patients with it";
        String threshold = String.format(
                Locale.ROOT,
                "threshold %.2f (was %.2f)",
                measured.thresholds().shipped(),
                refit.before().threshold());
        String status = refit.before().isAssessed() ? "still assessed" : "still not assessed";
        return switch (refit.outcome()) {
            case TOO_FEW_TO_FIT ->
                "unchanged, and " + status + ". A threshold needs "
                        + Shortfall.of(
                                Shortfall.patients(all.positivePatients(), Evidence.FEWEST_TO_JUDGE, "with it"),
                                Shortfall.patients(all.negativePatients(), Evidence.FEWEST_TO_JUDGE, "without it"))
                        + ".";
            case FAILED ->
                "FAILED, so not assessed on this make; " + kappa + ", where " + Evidence.LEAST_KAPPA + " is needed.";
            case FITTED ->
                threshold + ", and " + status + "; " + kappa + ". Evidence of its own needs "
                        + Shortfall.of(
                                Shortfall.patients(all.positivePatients(), Evidence.LEAST_PATIENTS, "with it"),
                                Shortfall.patients(
                                        measured.diseased().negativePatients(),
                                        measured.lacksOtherDiseases() ? Evidence.FEWEST_TO_JUDGE : 0,
                                        "with another disease and without it"))
                        + ".";
            case PASSED -> "passed; " + threshold + "; " + kappa + ".";
        };
    }
}
