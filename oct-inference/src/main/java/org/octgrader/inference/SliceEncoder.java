package org.octgrader.inference;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.BScanGrade;
import org.octgrader.quality.RetinaBand;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.staging.StageFinding;

/** The stager's first stage, which turns one B-scan into a {@link Slice}. Thread-safe. */
final class SliceEncoder {
    private static final String FEATURES = "features";

    private final StagerModel model;
    private final @Nullable OnnxGraph graph;

    SliceEncoder(StagerModel model, Sessions sessions) {
        this.model = model;
        graph = model.encoder() == null ? null : sessions.get(model.encoder().graph());
        if (graph != null && !(graph.hasOutput(FEATURES) && graph.hasOutput(OnnxGraph.LOGITS))) {
            throw graph.contradiction("lacks the outputs features and logits");
        }
    }

    Slice encode(BScan scan, RetinaBand band, double[] meanLogits, BScanGrade grade, Cancellation cancellation) {
        ModelInput input = model.input();
        if (input == null) {
            float[] latent = new float[meanLogits.length];
            for (int i = 0; i < latent.length; i++) {
                latent[i] = (float) meanLogits[i];
            }
            return new Slice(latent, classesOf(grade));
        }
        GreyImage frame = input.frame(scan, band).picture();
        if (graph == null) {
            FloatBuffer picture = FloatBuffer.allocate(input.channels() * frame.width() * frame.height());
            input.normalise(frame, picture);
            return new Slice(picture.array(), classesOf(grade));
        }
        StagerModel.Encoder encoder = Objects.requireNonNull(model.encoder());
        try (OnnxTensor picture = InputTensors.pictures(input, List.of(frame));
                OrtSession.Result result =
                        graph.run(Map.of(graph.input(), picture), Set.of(FEATURES, OnnxGraph.LOGITS), cancellation)) {
            float[] logits = graph.values(
                            result, OnnxGraph.LOGITS, 2, 1, encoder.classes().size())
                    .numbers();
            return new Slice(graph.values(result, FEATURES, 2, 1).numbers(), classesOf(encoder, logits));
        }
    }

    private static Set<StageFinding> classesOf(BScanGrade grade) {
        Set<StageFinding> classes = EnumSet.allOf(StageFinding.class);
        classes.removeIf(finding -> !grade.showsAny(finding.biomarkers()));
        return classes;
    }

    private static Set<StageFinding> classesOf(StagerModel.Encoder encoder, float[] logits) {
        double least = encoder.softmax()
                ? IntStream.range(0, logits.length)
                        .mapToDouble(i -> logits[i])
                        .max()
                        .orElse(0)
                : 0;
        Set<StageFinding> classes = EnumSet.noneOf(StageFinding.class);
        for (int i = 0; i < logits.length; i++) {
            if (logits[i] >= least) {
                classes.add(encoder.classes().get(i));
            }
        }
        return classes;
    }
}
