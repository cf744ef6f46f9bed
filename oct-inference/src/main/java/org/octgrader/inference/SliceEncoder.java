package org.octgrader.inference;

import java.nio.FloatBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.BScanGrade;
import org.octgrader.inference.OnnxRuntime.Outputs;
import org.octgrader.inference.OnnxRuntime.Tensor;
import org.octgrader.quality.RetinaBand;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.staging.StageFinding;

/** The stager's first stage, which turns one B-scan into a {@link Slice}. Each kind of stager has its own. Thread-safe. */
sealed interface SliceEncoder {
    static SliceEncoder of(StagerModel model, Sessions sessions) {
        return switch (model.kind()) {
            case BIOMARKER_LOGITS -> new Logits();
            case VOLUME_3D -> new Pictures(Objects.requireNonNull(model.input()));
            case ENCODER -> {
                StagerModel.Encoder encoder = Objects.requireNonNull(model.encoder());
                yield new Network(Objects.requireNonNull(model.input()), encoder, sessions.get(encoder.graph()));
            }
        };
    }

    Slice encode(BScan scan, RetinaBand band, double[] meanLogits, BScanGrade grade, Cancellation cancellation);

    /** Passes on what the biomarker ensemble gave. */
    record Logits() implements SliceEncoder {
        @Override
        public Slice encode(
                BScan scan, RetinaBand band, double[] meanLogits, BScanGrade grade, Cancellation cancellation) {
            float[] latent = new float[meanLogits.length];
            for (int i = 0; i < latent.length; i++) {
                latent[i] = (float) meanLogits[i];
            }
            return new Slice(latent, shownBy(grade));
        }
    }

    /** Passes on the framed picture itself, for a 3D network. */
    record Pictures(ModelInput input) implements SliceEncoder {
        @Override
        public Slice encode(
                BScan scan, RetinaBand band, double[] meanLogits, BScanGrade grade, Cancellation cancellation) {
            GreyImage frame = input.frame(scan, band).picture();
            FloatBuffer picture = FloatBuffer.allocate(input.channels() * frame.width() * frame.height());
            input.normalise(frame, picture);
            return new Slice(picture.array(), shownBy(grade));
        }
    }

    /** Runs a network of the stager's own, which gives both the features and the B-scan's classes. */
    record Network(ModelInput input, StagerModel.Encoder encoder, OnnxGraph graph) implements SliceEncoder {
        private static final String FEATURES = "features";

        public Network {
            if (!(graph.hasOutput(FEATURES) && graph.hasOutput(OnnxGraph.LOGITS))) {
                throw graph.contradiction("lacks the outputs features and logits");
            }
        }

        @Override
        public Slice encode(
                BScan scan, RetinaBand band, double[] meanLogits, BScanGrade grade, Cancellation cancellation) {
            try (Tensor picture = PictureTensors.of(
                            input, List.of(input.frame(scan, band).picture()));
                    Outputs result = graph.run(
                            Map.of(graph.input(), picture), Set.of(FEATURES, OnnxGraph.LOGITS), cancellation)) {
                Values logits = graph.values(
                        result, OnnxGraph.LOGITS, 2, 1, encoder.classes().size());
                return new Slice(graph.values(result, FEATURES, 2, 1).numbers(), classes(logits.numbers()));
            }
        }

        private Set<StageFinding> classes(float[] logits) {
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

    private static Set<StageFinding> shownBy(BScanGrade grade) {
        Set<StageFinding> classes = EnumSet.allOf(StageFinding.class);
        classes.removeIf(finding -> !grade.showsAny(finding.biomarkers()));
        return classes;
    }
}
