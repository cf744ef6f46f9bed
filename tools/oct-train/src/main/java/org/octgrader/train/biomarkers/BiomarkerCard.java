package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.octgrader.bundle.Evidence;
import org.octgrader.eval.metrics.MultiClassConfusion;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.KermanyTree;
import org.octgrader.grading.Label;
import org.octgrader.train.data.Example;
import org.octgrader.train.evidence.Figures;
import org.octgrader.train.evidence.Markdown;

/** Writes the biomarker figures of a model card, from the same evidence that gates the outputs. */
record BiomarkerCard(Markdown card, BiomarkerEvidence evidence) {
    /** @param whose says which model made the predictions, and on which path */
    void figures(String whose, String labelOrigin) {
        List<Example> examples = evidence.examples();
        card.paragraph(whose + " There are " + examples.size() + " B-scans of "
                + examples.stream().map(Example::patient).distinct().count() + " patients, measured against "
                + labelOrigin
                + ". Labels of \"possible\" are left out. Each fold is called with thresholds fitted on the other folds;"
                + " the shipped thresholds are fitted on all. Brackets are 95% intervals from "
                + Figures.BOOTSTRAP_SAMPLES
                + " bootstrap samples of patients.");
        card.paragraph("An output is assessed only with positives from " + Evidence.LEAST_PATIENTS
                + " patients and a kappa of " + Evidence.LEAST_KAPPA + " among diseased B-scans (HEALTHY: among all).");
        card.table("Output", "Assessed", "Threshold", "Positive patients", "Gate kappa");
        for (BiomarkerEvidence.Output output : evidence.outputs()) {
            Evidence gate = output.evidence();
            card.row(
                    output.label(),
                    gate.passesGate() ? "yes" : "**no**",
                    output.thresholds().shipped(),
                    gate.positivePatients(),
                    gate.kappa() == null ? "undefined" : gate.kappa());
        }
        List<Label> easy = evidence.outputs().stream()
                .filter(output -> output.lacksOtherDiseases() && output.all().positives() > 0)
                .map(BiomarkerEvidence.Output::label)
                .toList();
        if (!easy.isEmpty()) {
            card.paragraph("For " + easy + ", fewer than " + Evidence.FEWEST_TO_JUDGE
                    + " patients are labelled with another disease and without it. Its gate kappa is therefore among all"
                    + " B-scans, and does not show that it is told from other lesions.");
        }
        table("### On all B-scans", BiomarkerEvidence.Output::all);
        OptionalDouble meanKappa = evidence.assessed().stream()
                .flatMapToDouble(output -> output.all().kappa().value().stream())
                .average();
        card.paragraph("Mean kappa of the " + evidence.assessed().size() + " assessed outputs: "
                + Markdown.format(meanKappa) + ".");
        table("### On diseased B-scans", BiomarkerEvidence.Output::diseased);
        card.paragraph("### With \"possible\" counted").paragraph("Kappa on all B-scans, at the same thresholds.");
        byPossible(evidence.assessed(), evidence::kappa, Possible.ABSENT, Possible.PRESENT);
        List<BiomarkerEvidence.Output> placed = evidence.assessed().stream()
                .filter(output -> output.label() != Biomarker.HEALTHY
                        && evidence.extentKappa(output, Possible.LEFT_OUT).isPresent())
                .toList();
        if (!placed.isEmpty()) {
            card.paragraph("### Extents")
                    .paragraph("Kappa over " + BiomarkerEvidence.PARTS
                            + " equal strips of the width, on the B-scans that have the lesion at a"
                            + " known place. A strip is called where a reported extent covers its middle, so a lesion that was missed"
                            + " counts as missed in every strip.");
            byPossible(placed, evidence::extentKappa, Possible.values());
        }
        evidence.classes(KermanyTree.AMENDED).ifPresent(this::classes);
    }

    void stability(Map<String, List<BScanGrade>> variants) {
        card.paragraph("### Stability");
        card.paragraph(
                "Kappa between the calls above and the same models' calls with one thing changed. \"Other width\""
                        + " shrinks wide pictures to 512 columns and stretches the rest to 1024. \"Black wedges\" blackens the white padding, and \"black rows\" also adds 250 rows above and below.");
        card.table(
                Stream.concat(Stream.of("Output"), variants.keySet().stream()).toArray());
        for (BiomarkerEvidence.Output output : evidence.assessed()) {
            List<Object> cells = new ArrayList<>(List.of(output.label()));
            variants.values().forEach(grades -> cells.add(evidence.agreement(output, grades)));
            card.row(cells.toArray());
        }
    }

    private void table(String heading, Function<BiomarkerEvidence.Output, Figures> subset) {
        card.paragraph(heading).table("Output", "B-scans", "Positive", "Kappa", "AUC", "Sensitivity", "Specificity");
        for (BiomarkerEvidence.Output output : evidence.outputs()) {
            Figures figures = subset.apply(output);
            card.row(
                    output.label(),
                    figures.cases(),
                    figures.positives(),
                    figures.kappa(),
                    figures.auc(),
                    figures.sensitivity(),
                    figures.specificity());
        }
    }

    private void byPossible(
            List<BiomarkerEvidence.Output> outputs,
            BiFunction<BiomarkerEvidence.Output, Possible, OptionalDouble> kappa,
            Possible... ways) {
        card.table(cells(
                "Output",
                ways,
                way -> "Possible " + way.name().toLowerCase(Locale.ROOT).replace('_', ' ')));
        outputs.forEach(output -> card.row(cells(output.label(), ways, way -> kappa.apply(output, way))));
        card.row(cells(
                "Mean",
                ways,
                way -> outputs.stream()
                        .flatMapToDouble(output -> kappa.apply(output, way).stream())
                        .average()));
    }

    private static Object[] cells(Object first, Possible[] ways, Function<Possible, Object> cell) {
        return Stream.concat(Stream.of(first), Stream.of(ways).map(cell)).toArray();
    }

    private void classes(MultiClassConfusion amended) {
        MultiClassConfusion published = evidence.classes(KermanyTree.PUBLISHED).orElseThrow();
        card.paragraph("### The table's four classes");
        card.paragraph(
                "The assessed calls go through a fixed tree; the classes play no part in training or in the thresholds."
                        + " Balanced accuracy is "
                        + Markdown.percent(amended.balancedAccuracy().mean())
                        + " through the amended tree, shown here, and "
                        + Markdown.percent(published.balancedAccuracy().mean()) + " through the published one.");
        card.table(Stream.concat(Stream.of("Class \\ call"), amended.classes().stream())
                .toArray());
        for (String truth : amended.classes()) {
            card.row(Stream.concat(Stream.of(truth), amended.classes().stream().map(call -> amended.count(truth, call)))
                    .toArray());
        }
    }
}
