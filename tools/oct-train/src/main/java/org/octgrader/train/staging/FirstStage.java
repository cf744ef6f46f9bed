package org.octgrader.train.staging;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.SplittableRandom;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.BScanGrade;
import org.octgrader.logits.Ensemble;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.train.biomarkers.BScanLearning;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.Places;
import org.octgrader.train.network.Backbone;
import org.octgrader.train.network.Head;
import org.octgrader.train.onnx.ActivationRanges;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.plan.Architecture;
import org.octgrader.train.plan.StagerPlan;
import org.octgrader.train.run.Settings;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.Tensors;

/** Gives each B-scan the values that are stacked: its biomarker logits, a trained encoder's features, or its pixels. */
@SuppressWarnings("try") // Scopes and guards act by being open.
final class FirstStage implements AutoCloseable {
    private static final int RANGE_PICTURES = 64;

    private final StagerPlan recipe;
    private final BiomarkerModel biomarkers;
    private @Nullable Model encoder;

    FirstStage(StagerPlan recipe, BiomarkerModel biomarkers) {
        this.recipe = recipe;
        this.biomarkers = biomarkers;
    }

    /** Trains the encoder on B-scans of the training folds, and exports it. */
    StagerModel.Encoder trainEncoder(List<Example> training, Settings settings, GraphExport export) {
        List<Example> examples = training.stream()
                .map(row -> new Example(
                        row.key(),
                        row.scan(),
                        SliceLabels.of(row.labels()),
                        Places.of(SliceLabels.NAMES, SliceLabels.of(row.labels()), List.of()),
                        row.patient(),
                        Example.NONE,
                        null,
                        row.make()))
                .toList();
        ModelInput input = recipe.input();
        Backbone backbone = Backbone.of(Architecture.RESNET50, input.channels());
        Model model = Model.create(
                backbone.network(), new Head(SliceLabels.FINDINGS.size(), false, recipe.dropout()), settings.seed());
        encoder = model;
        settings.startingWeights().applyTo(model.parameters(), backbone.hubName());
        BScanLearning learning = new BScanLearning(input, SliceLabels.NAMES, 0, recipe.labelSmoothing());
        learning.trainPooled(
                settings.loop().dependingOn(settings.startingWeights(), recipe.dropout()),
                "encoder",
                List.of(model),
                examples,
                recipe.encoder());
        model.parameters().roundToHalfPrecision();
        List<GreyImage> frames = learning.frames(
                examples, Math.min(RANGE_PICTURES, examples.size()), new SplittableRandom(settings.seed()));
        return new StagerModel.Encoder(
                export.encoder(model, ActivationRanges.of(model.body(), input, frames)), SliceLabels.FINDINGS, false);
    }

    /** Returns what is stacked of a gradable B-scan. */
    Slice slice(BScan scan, BScanGrade grade) {
        return new Slice(latent(scan, grade), grade);
    }

    /** Returns the fewest slices that the second stage can be given. */
    int leastSlices() {
        return recipe.kind() == StagerModel.Kind.VOLUME_3D ? ResidualClassifier.CENTRAL_SLICES : 2;
    }

    @Override
    public void close() {
        if (encoder != null) {
            encoder.close();
        }
    }

    private float[] latent(BScan scan, BScanGrade grade) {
        if (recipe.kind() == StagerModel.Kind.BIOMARKER_LOGITS) {
            float[] logits = new float[biomarkers.outputs().size()];
            for (int i = 0; i < logits.length; i++) {
                double probability = grade.finding(biomarkers.outputs().get(i).label())
                        .rawProbability()
                        .orElseThrow();
                // A saturated probability has an infinite logit.
                logits[i] = (float) Math.max(-50, Math.min(50, Ensemble.logit(probability)));
            }
            return logits;
        }
        ModelInput input = recipe.input();
        GreyImage frame = input.frame(scan);
        if (encoder == null) {
            FloatBuffer picture = FloatBuffer.allocate(input.channels() * input.width() * input.height());
            input.normalise(frame, picture);
            return picture.array();
        }
        try (PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            return Tensors.values(encoder.features(Tensors.pictures(input, List.of(frame)), false));
        }
    }
}
