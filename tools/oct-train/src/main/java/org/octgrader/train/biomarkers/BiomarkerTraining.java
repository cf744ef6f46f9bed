package org.octgrader.train.biomarkers;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Manifest;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.inference.Precision;
import org.octgrader.inference.SelfTest;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.LabelledScans;
import org.octgrader.train.evidence.Markdown;
import org.octgrader.train.network.Backbone;
import org.octgrader.train.plan.EnsemblePlan;
import org.octgrader.train.run.Settings;

/** From a label table to a finished bundle: train, export, measure out of fold, and write the card. */
public record BiomarkerTraining(EnsemblePlan recipe, Settings settings) {
    private static final int PARITY_PICTURES = 16;
    private static final int SPREAD_PICTURES = 250;

    public Bundle run() {
        List<Label> labels = Stream.concat(Biomarker.ALL.stream(), settings.ownLabels().stream())
                .distinct()
                .toList();
        List<String> names = labels.stream().map(Label::name).toList();
        LabelledScans table = new LabelledScans(settings.labels(), labels, recipe.folds(), settings.seed());
        table.table().requiring(settings.ownLabels());
        List<Example> examples = table.bScans(names, settings.extents());
        List<Example> inFolds = table.inFolds(examples);
        Markdown card = new Markdown()
                .paragraph("# Model card: " + settings.name())
                .paragraph("For research; not a medical device. Terms: " + settings.terms());
        if (!settings.notes().isBlank()) {
            card.paragraph(settings.notes());
        }

        Bundle draft;
        String heldOutModel;
        try (TrainedEnsemble ensemble = TrainedEnsemble.of(recipe, names, settings.seed())) {
            ensemble.train(examples, table.folds(), settings.startingWeights(), settings.loop());
            EnsembleExport export = new EnsembleExport(ensemble, recipe.input(), labels, settings);
            draft = export.draft(examples);
            double floatError =
                    export.floatError(draft, spaced(inFolds, Math.min(PARITY_PICTURES, 1 + inFolds.size() / 8)));
            card.paragraph("## Biomarkers")
                    .paragraph(description(ensemble, examples.size(), inFolds.size(), floatError));
            heldOutModel = ensemble.heldOutModel();
        }

        ExampleGrader int8 = new ExampleGrader(draft, Precision.INT8, settings.threads());
        BiomarkerEvidence evidence = new BiomarkerEvidence(labels, inFolds, int8.outOfFold(inFolds, Example::scan));
        BiomarkerCard figures = new BiomarkerCard(card, evidence);
        figures.figures(
                "Every figure is out of fold and by patient. " + heldOutModel + ", in int8 and with the guard off.",
                table.labelOrigin());
        boolean assessesAnything = !evidence.assessed().isEmpty();
        if (assessesAnything) {
            figures.stability(variants(int8, inFolds));
        }
        MemberSpread spread = assessesAnything ? new MemberSpread(int8, spaced(inFolds, SPREAD_PICTURES)) : null;
        List<BiomarkerModel.Output> outputs = evidence.outputs().stream()
                .map(output -> output.forManifest(
                        spread == null
                                ? null
                                : spread.of(output.label(), output.thresholds().shipped())))
                .toList();
        BiomarkerModel model = draft.manifest()
                .biomarkers()
                .withOutputs(outputs, "checked out of fold against " + table.labelOrigin());
        Manifest manifest =
                new Manifest(settings.name(), settings.terms(), settings.devicesOf(examples), model, null, Map.of());
        return SelfTest.record(
                draft.with(manifest, Map.of(Bundle.MODEL_CARD, card.toString().getBytes(StandardCharsets.UTF_8))));
    }

    private static Map<String, List<BScanGrade>> variants(ExampleGrader int8, List<Example> inFolds) {
        Map<String, List<BScanGrade>> variants = new LinkedHashMap<>();
        variants.put(
                "float graphs",
                new ExampleGrader(int8.bundle(), Precision.FLOAT, int8.threads()).outOfFold(inFolds, Example::scan));
        for (HarmlessChange change : HarmlessChange.values()) {
            variants.put(change.description, int8.outOfFold(inFolds, example -> change.apply(example.scan())));
        }
        return variants;
    }

    private String description(TrainedEnsemble ensemble, int examples, int inFolds, double floatError) {
        String overlap = examples == inFolds
                ? ""
                : " Rows with no patient may share patients with the folds, which would flatter every figure below.";
        return String.format(
                Locale.ROOT,
                "%s It sees pictures of %d x %d (framing %s), and started from %s (seed %d). Of the %d B-scans, %d are in the"
                        + " folds.%s The float graphs match the trainer within %.0e logits.",
                ensemble.description(),
                recipe.input().width(),
                recipe.input().height(),
                recipe.input().framing(),
                settings.startingWeights()
                        .describe(Backbone.of(recipe.architecture(), 1).hubName()),
                settings.seed(),
                examples,
                inFolds,
                overlap,
                floatError);
    }

    private static List<Example> spaced(List<Example> examples, int most) {
        int count = Math.min(most, examples.size());
        return IntStream.range(0, count)
                .mapToObj(i -> examples.get((int) ((long) i * examples.size() / count)))
                .toList();
    }
}
