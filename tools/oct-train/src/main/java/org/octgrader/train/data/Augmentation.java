package org.octgrader.train.data;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.octgrader.grading.Biomarker;
import org.octgrader.labels.ImageKey;
import org.octgrader.quality.RetinaBand;
import org.octgrader.quality.RetinaOutline;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Spacing;

/**
 * Makes a new B-scan from a labelled one. It changes the whole picture before any framing, so a model also learns the
 * ways in which the framing itself varies. Size, aspect and padding then say nothing about the labels. Thread-safe.
 */
public final class Augmentation {
    /** About how far a healthy retina's surface lies above its pigment epithelium. */
    private static final double RETINA_MILLIMETRES = 0.27;

    /** The share of pictures without intraretinal fluid that are given some. */
    private static final double WITH_SMALL_CYSTS = 0.12;

    /** Deviations, as shares of the brightest layers. Heavy speckle, as some devices have, hides the smallest lesions. */
    private static final double MODERATE_SPECKLE = 0.12;

    private static final double HEAVY_SPECKLE = 0.26;

    private final List<String> names;
    private final int healthy;
    private final List<Integer> fluid;
    private final Map<ImageKey, RetinaOutline> outlines = new ConcurrentHashMap<>();

    /** Takes the name of each label of the examples that it will be given. */
    public Augmentation(List<String> names) {
        this.names = names;
        healthy = names.indexOf(Biomarker.HEALTHY.name());
        fluid = Stream.of(Biomarker.IRF, Biomarker.IRC)
                .map(biomarker -> names.indexOf(biomarker.name()))
                .filter(label -> label >= 0)
                .toList();
    }

    /** Returns a picture to learn from, which may show only a part of the example, or cysts that it lacks. */
    public Sample draw(Example example, RandomGenerator random) {
        return sample(example, true, random);
    }

    /** Returns a picture that may show only a part of the example, but has nothing drawn in or drowned in speckle. */
    public Sample part(Example example, RandomGenerator random) {
        return sample(example, false, random);
    }

    private Sample sample(Example example, boolean forLearning, RandomGenerator random) {
        RetinaOutline outline = outline(example);
        Crop crop = Crop.draw(example, names, random);
        Drawing drawing = Geometry.draw(outline, crop, random);
        float[][] columns = new float[names.size()][drawing.width()];
        float[] labels = new float[names.size()];
        for (int label = 0; label < labels.length; label++) {
            for (int x = 0; x < drawing.width(); x++) {
                columns[label][x] = example.places().at(label, drawing.strips()[x]);
            }
            labels[label] = crop.isWhole() ? example.label(label) : labelOfPart(columns[label], label == healthy);
        }
        boolean dry = !fluid.isEmpty() && fluid.stream().allMatch(label -> labels[label] == 0);
        boolean cysts = forLearning && dry && random.nextDouble() < WITH_SMALL_CYSTS;
        if (cysts) {
            markFluid(
                    SmallCysts.add(drawing, outline.background(), outline.band().peak(), random), labels, columns);
        }
        return new Sample(
                finish(drawing, outline, cysts || !forLearning ? MODERATE_SPECKLE : HEAVY_SPECKLE, random),
                labels,
                columns);
    }

    private RetinaOutline outline(Example example) {
        return outlines.computeIfAbsent(
                example.key(),
                key -> RetinaOutline.of(RetinaBand.locate(example.scan().image())));
    }

    /** A part has a lesion if any of its columns does, and is healthy if all of them are. */
    private static float labelOfPart(float[] columns, boolean isHealthy) {
        float highest = 0;
        for (float value : columns) {
            highest = Places.either(highest, isHealthy ? 1 - value : value);
        }
        return isHealthy ? 1 - highest : highest;
    }

    /** Graders mark the whole sixteenth that a cyst lies in, so the columns beside a drawn one are marked too. */
    private void markFluid(BitSet cysts, float[] labels, float[][] columns) {
        int width = columns[0].length;
        cysts.stream().forEach(x -> {
            int from = Math.max(0, x - width / 32);
            int to = Math.min(width, x + width / 32);
            for (int label : fluid) {
                labels[label] = 1;
                Arrays.fill(columns[label], from, to, 1);
            }
            if (healthy >= 0) {
                labels[healthy] = 0;
                Arrays.fill(columns[healthy], from, to, 0);
            }
        });
    }

    private static BScan finish(Drawing drawing, RetinaOutline outline, double mostSpeckle, RandomGenerator random) {
        GreyImage image = DeviceLook.apply(drawing, outline, mostSpeckle, random);
        // A misstated spacing shows the retina larger or smaller.
        double row = RETINA_MILLIMETRES / drawing.thickness() * Math.exp(random.nextDouble(-0.3, 0.35));
        return BScan.of(
                image,
                new Spacing(Distance.UNKNOWN, Distance.ofMillimetres(row, Distance.Origin.DERIVED), Distance.UNKNOWN));
    }
}
