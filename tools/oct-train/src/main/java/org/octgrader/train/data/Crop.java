package org.octgrader.train.data;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.octgrader.grading.Biomarker;

/**
 * The part of a B-scan's width that an augmented picture shows. Cutting by the extents parts lesions that usually come
 * together, makes small lesions out of the edges of large ones, and gives pictures from beside the fovea.
 *
 * @param from the first of its {@link Places#STRIPS}
 * @param to the strip after its last
 */
record Crop(int from, int to) {
    static final Crop WHOLE = new Crop(0, Places.STRIPS);

    /** Cuts fall between sixteenths, which is how finely graders place lesions. */
    private static final int PARTS = 16;

    private static final int PART = Places.STRIPS / PARTS;
    private static final int ATTEMPTS = 24;

    static Crop draw(Example example, List<String> names, RandomGenerator random) {
        Places places = example.places();
        int healthy = names.indexOf(names.contains("HEALTHY") ? "HEALTHY" : "NORMAL");
        if (healthy >= 0 && example.label(healthy) == 1) {
            // Healthy examples nearly all cross the fovea, while most of a volume does not.
            return random.nextDouble() < 0.4 ? WHOLE : random.nextDouble() < 0.6 ? side(random) : any(random);
        }
        List<Integer> placed = IntStream.range(0, names.size())
                .filter(label -> label != healthy && places.highest(label, 0, Places.STRIPS) == 1)
                .boxed()
                .toList();
        if (placed.isEmpty() || random.nextDouble() < 0.45) {
            return WHOLE;
        }
        int atrophy = names.indexOf(Biomarker.GA.name());
        int detachment = names.indexOf(Biomarker.FPED.name());
        int chosen = placed.contains(atrophy) && random.nextDouble() < 0.6
                ? atrophy
                : placed.get(random.nextInt(placed.size()));
        boolean alone = chosen != detachment && placed.contains(detachment) && random.nextDouble() < 0.7;
        boolean edgeOnly = chosen != atrophy && random.nextDouble() < 0.4;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Crop crop = any(random);
            int shown = places.count(chosen, crop.from, crop.to);
            if (shown > 0
                    && !(edgeOnly && shown > 2 * PART)
                    && !(alone && places.highest(detachment, crop.from, crop.to) > 0)) {
                return crop;
            }
        }
        return any(random);
    }

    boolean isWhole() {
        return equals(WHOLE);
    }

    private static Crop any(RandomGenerator random) {
        int length = random.nextInt(3, 12);
        // Drawing past the ends and moving back makes the edges as likely to be seen as the middle.
        int first = Math.max(0, Math.min(PARTS - length, random.nextInt(-2, PARTS - length + 3)));
        return new Crop(first * PART, (first + length) * PART);
    }

    private static Crop side(RandomGenerator random) {
        int length = random.nextInt(3, 8) * PART;
        return random.nextBoolean() ? new Crop(0, length) : new Crop(Places.STRIPS - length, Places.STRIPS);
    }
}
