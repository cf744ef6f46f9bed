package org.octgrader.train.staging;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Evidence;
import org.octgrader.bundle.StagerModel;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.Precision;
import org.octgrader.inference.SelfTest;
import org.octgrader.labels.LabelRow;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.VolumeFinding;
import org.octgrader.train.biomarkers.ExampleGrader;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.LabelledScans;
import org.octgrader.train.evidence.Markdown;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.plan.StagerPlan;
import org.octgrader.train.run.Settings;
import org.octgrader.train.torch.TrainingLoop;

/** Gives a bundle a new stager: train both stages, measure on unseen patients, and rewrite that part of the card. */
public record StagerTraining(Bundle bundle, StagerPlan recipe, Settings settings) {
    private static final String HEADING = "## Staging";
    private static final int DEFAULT_FOLDS = 5;

    /** One split, and its stacks. */
    private record Round(Stacks training, List<Stack> validation, List<Stack> test) {}

    /**
     * Refuses, before any scan is read, a table that is too small for fluid or atrophy to pass the evidence gate. A stager
     * that assesses neither gives no stage.
     */
    public StagerTraining requiringEnoughPatients() {
        LabelledScans table = labelledScans();
        List<Split> splits = Split.rounds(table.folds(), recipe.kind());
        boolean volumes = !table.volumeRows().isEmpty();
        List<LabelRow> scored = (volumes ? table.volumeRows() : table.table().rows())
                .stream()
                        .filter(row -> splits.stream().anyMatch(split -> split.tests(table.foldOf(row))))
                        .toList();
        long fluid = patientsWith(StageFinding.MNV, scored);
        if (Math.max(fluid, patientsWith(StageFinding.MA, scored)) < Evidence.LEAST_PATIENTS) {
            throw new UnsupportedInputException(
                    table.source(),
                    "has " + (volumes ? "volumes" : "B-scans") + " with fluid from " + fluid + " patients"
                            + (splits.size() == 1 ? " in its test folds" : "") + ", and a stager needs "
                            + Evidence.LEAST_PATIENTS + " to assess any stage",
                    "Add " + (Evidence.LEAST_PATIENTS - fluid) + " more; each finding needs as many to be assessed");
        }
        return this;
    }

    private static long patientsWith(StageFinding finding, List<LabelRow> rows) {
        List<String> columns = Stream.concat(
                        Stream.of(finding.name()), finding.biomarkers().stream().map(Biomarker::name))
                .toList();
        return rows.stream()
                .filter(row ->
                        columns.stream().anyMatch(column -> row.value(column).orElse(0) == 1))
                .map(LabelRow::patient)
                .distinct()
                .count();
    }

    private LabelledScans labelledScans() {
        return new LabelledScans(
                settings.labels(), bundle.manifest().biomarkers().labels(), DEFAULT_FOLDS, settings.seed());
    }

    public Bundle run() {
        BiomarkerModel biomarkers = bundle.manifest().biomarkers();
        LabelledScans table = labelledScans();
        List<Example> bScans = table.bScans(SliceLabels.COLUMNS, settings.extents());
        boolean heldOut = Example.foldsFingerprint(bScans).equals(biomarkers.trainingSet());
        List<Split> splits = Split.rounds(table.folds(), recipe.kind());
        GraphExport export = new GraphExport();
        StagerModel.Encoder encoder = null;
        StackSupply supply;
        try (FirstStage firstStage = new FirstStage(recipe, biomarkers)) {
            if (recipe.kind() == StagerModel.Kind.ENCODER) {
                encoder = firstStage.trainEncoder(trainingBScans(table, bScans, splits.get(0)), settings, export);
            }
            ExampleGrader ensemble = new ExampleGrader(bundle, Precision.AUTO, settings.threads());
            supply = StackSupply.of(table, bScans, firstStage, ensemble, heldOut);
        }
        List<Round> rounds = splits.stream()
                .map(split -> new Round(
                        supply.in(split::trains),
                        supply.in(split::validates).fixed(),
                        supply.in(split::tests).fixed()))
                .toList();
        Stacks shipped = rounds.size() == 1 ? rounds.get(0).training() : supply.in(fold -> true);
        List<Stack> seen = shipped.fixed();
        TrainingLoop loop = settings.loop()
                .dependingOn(
                        recipe,
                        seen.stream().mapToInt(StagerTraining::fingerprint).sum());

        List<Stack> test =
                rounds.stream().flatMap(round -> round.test().stream()).toList();
        List<StagerEvidence> evidence = new ArrayList<>();
        List<StagerModel.Classifier> classifiers = new ArrayList<>();
        for (StageFinding finding : SliceLabels.FINDINGS) {
            if (recipe.kind() == StagerModel.Kind.BIOMARKER_LOGITS
                    && Collections.disjoint(finding.biomarkers(), biomarkers.labels())) {
                continue;
            }
            try (VolumeClassifier classifier = trained(finding, finding + " classifier", shipped, loop)) {
                List<VolumeFinding> answers = rounds.size() == 1
                        ? StagerEvidence.answers(classifier, rounds.get(0).validation(), test)
                        : crossValidated(finding, rounds, loop);
                StagerEvidence measured = StagerEvidence.of(finding, test, answers);
                evidence.add(measured);
                classifiers.add(new StagerModel.Classifier(
                        finding,
                        classifier.export("stage-" + finding.description(), shipped, export),
                        StagerEvidence.THRESHOLD,
                        measured.marginThreshold(),
                        measured.evidence()));
            }
        }

        IntSummaryStatistics slices =
                seen.stream().mapToInt(stack -> stack.slices().size()).summaryStatistics();
        StagerModel stager = new StagerModel(
                recipe.kind(),
                recipe.kind() == StagerModel.Kind.BIOMARKER_LOGITS ? null : recipe.input(),
                encoder,
                classifiers,
                recipe.dropout(),
                recipe.kind() == StagerModel.Kind.VOLUME_3D ? ResidualClassifier.CENTRAL_SLICES : slices.getMin(),
                slices.getMax(),
                supply.isAssembled()
                        ? "the stager has seen no real volume, only stacks assembled from lone B-scans"
                        : "the stager was checked on " + test.size() + " volumes of held-out patients");
        Markdown card = cardBeforeStaging().paragraph(HEADING);
        StagerCard figures = new StagerCard(card, evidence, test);
        figures.method(recipe, splits, table.labelOrigin(), heldOut);
        figures.write();
        Map<String, byte[]> files = new HashMap<>(export.files());
        files.put(Bundle.MODEL_CARD, card.toString().getBytes(StandardCharsets.UTF_8));
        return SelfTest.record(bundle.with(bundle.manifest().withStager(stager), files));
    }

    /** Returns an answer for each test stack of each round, from a classifier that saw neither it nor its patient. */
    private List<VolumeFinding> crossValidated(StageFinding finding, List<Round> rounds, TrainingLoop loop) {
        List<VolumeFinding> answers = new ArrayList<>();
        for (int fold = 0; fold < rounds.size(); fold++) {
            Round round = rounds.get(fold);
            try (VolumeClassifier classifier =
                    trained(finding, finding + " without fold " + fold, round.training(), loop)) {
                answers.addAll(StagerEvidence.answers(classifier, round.validation(), round.test()));
            }
        }
        return answers;
    }

    private VolumeClassifier trained(StageFinding finding, String phase, Stacks stacks, TrainingLoop loop) {
        VolumeClassifier classifier = VolumeClassifier.of(
                finding, recipe, bundle.manifest().biomarkers().labels(), settings.seed());
        try {
            classifier.train(phase, stacks, loop);
            return classifier;
        } catch (RuntimeException e) {
            classifier.close();
            throw e;
        }
    }

    private static List<Example> trainingBScans(LabelledScans table, List<Example> bScans, Split split) {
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
}
