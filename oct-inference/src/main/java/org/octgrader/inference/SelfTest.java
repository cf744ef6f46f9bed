package org.octgrader.inference;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.BScanGrade;
import org.octgrader.logits.Ensemble;
import org.octgrader.quality.RetinaBand;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Spacing;

/** A bundle's logits for a generated picture: recorded when it is made, and compared whenever it is loaded. */
public final class SelfTest {
    private static final double FLOAT_TOLERANCE = 0.005;

    /** Kernels round a little differently from one processor to the next; an overflow is far larger. */
    private static final double INT8_TOLERANCE = 0.15;

    /** Made once, on first use. */
    private static final class Picture {
        static final BScan SCAN = image();
        static final RetinaBand BAND = RetinaBand.locate(SCAN.image());
    }

    private SelfTest() {}

    /** Draws the test's picture and finds its retina, which needs no graph and so can be done while the runtime loads. */
    static void prepare() {
        Objects.requireNonNull(Picture.BAND);
    }

    /**
     * Runs a draft's graphs on the processor, and returns the bundle with their outputs recorded, ready to be written.
     *
     * @throws org.octgrader.errors.InputException if a graph contradicts the manifest
     */
    public static Bundle record(Bundle draft) {
        Manifest manifest = draft.manifest();
        Map<String, List<Float>> logits = new HashMap<>();
        for (Precision precision :
                manifest.hasInt8() ? List.of(Precision.FLOAT, Precision.INT8) : List.of(Precision.FLOAT)) {
            try (Engine engine = Engine.open(draft, precision, Device.cpu())) {
                logits.put(precision.key(), run(engine));
            }
        }
        return draft.with(manifest.withSelfTest(logits), Map.of());
    }

    /** Returns the B-scan that the test uses. It is part of the bundle format, and never changes within a version. */
    static BScan image() {
        int width = 512;
        int height = 496;
        int[] layers = {190, 90, 120, 60, 110, 50, 50, 50, 200, 120, 230, 100, 90, 70, 50, 35};
        Random random = new Random(1);
        byte[] pixels = new byte[width * height];
        for (int i = 0; i < pixels.length; i++) {
            int x = i % width;
            int dome = Math.max(0, 40 * 40 - (x - 300) * (x - 300)) / 64;
            int layer = Math.floorDiv(i / width - 170 - x / 16 + dome, 8);
            pixels[i] = (byte) ((layer >= 0 && layer < layers.length ? layers[layer] : 15) + random.nextInt(21) - 10);
        }
        return BScan.of(GreyImage.adopt(width, height, pixels), Spacing.ofMillimetres(6.0 / width, 0.00387, 0.125));
    }

    /** A draft has nothing to compare with, but is still run, which shows whether its graphs fit its manifest. */
    static Optional<String> failure(Engine engine) {
        List<Float> actual = run(engine);
        Map<String, List<Float>> recorded = engine.bundle().manifest().selfTest();
        List<Float> expected = recorded.isEmpty()
                ? actual
                : recorded.getOrDefault(engine.precision().key(), List.of());
        if (expected.size() != actual.size()) {
            return Optional.of(actual.size() + " logits where " + expected.size() + " are recorded");
        }
        double tolerance = engine.precision() == Precision.INT8 ? INT8_TOLERANCE : FLOAT_TOLERANCE;
        for (int i = 0; i < actual.size(); i++) {
            if (Math.abs(actual.get(i) - expected.get(i)) > tolerance * Math.max(1, Math.abs(expected.get(i)) / 4)) {
                return Optional.of(String.format(
                        Locale.ROOT, "logit %d is %.3f and should be %.3f", i, actual.get(i), expected.get(i)));
            }
        }
        return Optional.empty();
    }

    private static List<Float> run(Engine engine) {
        BScan scan = Picture.SCAN;
        RetinaBand band = Picture.BAND;
        GreyImage frame = engine.bundle()
                .manifest()
                .biomarkers()
                .input()
                .frame(scan, band)
                .picture();
        try (Cancellation never = new Cancellation()) {
            List<float[]> logits = new ArrayList<>(engine.ensemble()
                    .predict(List.of(frame), null, never)
                    .get(0)
                    .logits());
            Engine.Stager stager = engine.stager();
            if (stager != null) {
                BScanGrade unassessed = new BScanGrade(Map.of(), Optional.empty(), OptionalDouble.empty());
                Slice slice = stager.encoder().encode(scan, band, Ensemble.meanLogits(logits), unassessed, never);
                List<Slice> slices = Collections.nCopies(stager.classifiers().leastSlices(), slice);
                for (StagerModel.Classifier classifier : stager.classifiers().assessed()) {
                    logits.add(new float[] {stager.classifiers().logOdds(classifier, slices, 0, never)[0]});
                }
            }
            List<Float> flat = new ArrayList<>();
            for (float[] values : logits) {
                for (float value : values) {
                    flat.add(value);
                }
            }
            return flat;
        }
    }
}
