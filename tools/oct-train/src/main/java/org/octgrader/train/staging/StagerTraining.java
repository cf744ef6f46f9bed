package org.octgrader.train.staging;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.StagerModel;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.inference.SelfTest;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.StagerRecipe;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.LabelledScans;
import org.octgrader.train.evidence.Markdown;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.run.Settings;
import org.octgrader.train.torch.TrainingLoop;

/** Gives a bundle a new stager: train both stages, measure on unseen patients, and rewrite that part of the card. */
public record StagerTraining(Bundle bundle, StagerRecipe recipe, Settings settings) {
    private static final String HEADING = "## Staging";
    private static final int DEFAULT_FOLDS = 5;

    public Bundle run() {
        BiomarkerModel biomarkers = bundle.manifest().biomarkers();
        LabelledScans table = new LabelledScans(settings.labels(), DEFAULT_FOLDS, settings.seed());
        List<Example> bScans = table.bScans(SliceLabels.COLUMNS);
        boolean heldOut = Example.foldsFingerprint(bScans).equals(biomarkers.trainingSet());
        GraphExport export = new GraphExport();
        try (FirstStage firstStage = new FirstStage(recipe, biomarkers);
                StackSupply supply = new StackSupply(table, firstStage, bundle, heldOut, settings.threads())) {
            StagerModel.Encoder encoder = null;
            if (recipe.kind() == StagerModel.Kind.ENCODER) {
                encoder = firstStage.trainEncoder(trainingBScans(table, bScans), settings, export);
            }
            StackSupply.Parts parts = supply.parts(bScans, recipe.kind());
            List<Stack> test = parts.test().fixed();
            List<Stack> validation = parts.validation().fixed();
            List<Stack> training = parts.training().fixed();
            TrainingLoop loop = settings.loop()
                    .dependingOn(
                            recipe,
                            training.stream()
                                    .mapToInt(StagerTraining::fingerprint)
                                    .sum());
            List<StagerEvidence> evidence = new ArrayList<>();
            List<StagerModel.Classifier> classifiers = new ArrayList<>();
            for (StageFinding finding : SliceLabels.FINDINGS) {
                try (VolumeClassifier classifier =
                        new VolumeClassifier(finding, recipe, biomarkers.labels(), settings.seed())) {
                    classifier.train(parts.training(), loop);
                    StagerEvidence measured = StagerEvidence.measure(finding, classifier, validation, test);
                    evidence.add(measured);
                    classifiers.add(new StagerModel.Classifier(
                            finding,
                            classifier.export(parts.training(), export),
                            StagerEvidence.THRESHOLD,
                            measured.marginThreshold(),
                            measured.evidence()));
                }
            }
            boolean assembled = parts.training() instanceof AssembledStacks;
            IntSummaryStatistics slices =
                    training.stream().mapToInt(stack -> stack.slices().size()).summaryStatistics();
            StagerModel stager = new StagerModel(
                    recipe.kind(),
                    recipe.kind() == StagerModel.Kind.BIOMARKER_LOGITS ? null : recipe.input(),
                    encoder,
                    classifiers,
                    recipe.dropout(),
                    recipe.kind() == StagerModel.Kind.VOLUME_3D ? VolumeClassifier.CENTRAL_SLICES : slices.getMin(),
                    slices.getMax(),
                    assembled
                            ? "the stager has seen no real volume, only stacks assembled from lone B-scans"
                            : "the stager was checked on " + test.size() + " volumes of held-out patients");
            Markdown card = cardBeforeStaging().paragraph(HEADING);
            describe(card, table, assembled, heldOut, test);
            new StagerCard(card, evidence, test).write();
            Map<String, byte[]> files = new HashMap<>(export.files());
            files.put(Bundle.MODEL_CARD, card.toString().getBytes(StandardCharsets.UTF_8));
            return SelfTest.record(bundle.with(bundle.manifest().withStager(stager), files));
        }
    }

    private static List<Example> trainingBScans(LabelledScans table, List<Example> bScans) {
        Split split = new Split(table.folds());
        List<Example> training =
                bScans.stream().filter(example -> split.trains(example.fold())).toList();
        if (training.isEmpty()) {
            throw new MalformedInputException(
                    table.source(),
                    "has no labelled B-scan in the training folds",
                    "Add some, for the first stage to learn from");
        }
        return training;
    }

    private static int fingerprint(Stack stack) {
        return stack.labels().hashCode() + Arrays.hashCode(stack.slices().get(0).latent());
    }

    private Markdown cardBeforeStaging() {
        String old = bundle.fileNames().contains(Bundle.MODEL_CARD)
                ? new String(bundle.file(Bundle.MODEL_CARD), StandardCharsets.UTF_8)
                : "# Model card: " + bundle.manifest().name();
        int section = old.indexOf("\n" + HEADING + "\n");
        return new Markdown().paragraph(section < 0 ? old : old.substring(0, section));
    }

    private void describe(Markdown card, LabelledScans table, boolean assembled, boolean heldOut, List<Stack> test) {
        if (assembled) {
            card.paragraph(
                    "**The stager has seen no real volume.** It was trained and measured on stacks of "
                            + AssembledStacks.FEWEST_SLICES
                            + " to " + AssembledStacks.MOST_SLICES
                            + " slices, assembled from lone B-scans within the patient folds: a background from 1 to "
                            + AssembledStacks.MOST_HOSTS
                            + " healthy eyes, and one run from one more eye, healthy or not, which in the test is short. MNV is any fluid, MA is the GA"
                            + " label, and NORMAL is HEALTHY on every slice. These figures say little about real volumes, and cannot be set beside a paper's.");
        }
        card.paragraph(
                "Four classifiers of kind " + recipe.kind() + " (" + recipe.classifiers() + "; dropout "
                        + recipe.dropout()
                        + ", label smoothing " + recipe.labelSmoothing() + "). The last "
                        + new Split(table.folds()).testFolds() + " of the " + table.folds()
                        + " folds give the " + test.size() + " test stacks, from "
                        + test.stream().map(Stack::patient).distinct().count()
                        + " patients whom no classifier saw, measured against " + table.labelOrigin()
                        + ". Their biomarkers come from "
                        + (heldOut
                                ? "the one member that never saw the patient"
                                : "the whole ensemble, which must not have been trained on these patients")
                        + ". The trainer computes the figures, in float, from ten dropout runs. The gate counts source patients.");
    }
}
