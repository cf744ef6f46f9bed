package org.octgrader.train.staging;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.Biomarker;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.data.Example;

/**
 * Stand-ins for volumes, made of lone B-scans. Healthy eyes give the background, and one more eye gives a run in it. That
 * eye is healthy in a third of the training stacks, so the splice is no cue and the lesion is the only one.
 */
final class AssembledStacks implements Stacks {
    static final int FEWEST_SLICES = 5;
    static final int MOST_SLICES = 512;

    /** The numbers of B-scans that devices commonly take. */
    private static final int[] USUAL_LENGTHS = {FEWEST_SLICES, 19, 25, 49, 61, 97, 128, 145, 193, 200, 256, MOST_SLICES
    };

    private static final int[] SHORT_RUNS = {1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 12};
    private static final int FIXED_FOR_EACH_B_SCAN = 3;

    /**
     * One way that a B-scan can look.
     *
     * @param labels the value of each finding in what it shows, which may be only a part of the B-scan
     * @param faint whether it was redrawn with noise, and perhaps cut to the edge of a lesion
     */
    record Look(Slice slice, List<Float> labels, boolean faint) {}

    /** A labelled B-scan, and its looks. */
    record Source(Example example, List<Look> looks) {
        boolean isHealthy() {
            return SliceLabels.of(example.labels(), StageFinding.NORMAL) == 1;
        }
    }

    private final List<Source> sources;
    private final Map<Eye, List<Look>> eyes = new HashMap<>();
    private final List<Source> healthy;
    private final List<Source> diseased;

    /** A patient's B-scans count as one eye where they agree in class and in being healthy. */
    private record Eye(
            int patient, boolean healthy, @Nullable String diagnosis) {
        static Eye of(Source source) {
            return new Eye(
                    source.example().patient(),
                    source.isHealthy(),
                    source.example().diagnosis());
        }
    }

    AssembledStacks(List<Source> sources) {
        this.sources = sources;
        sources.forEach(source ->
                eyes.computeIfAbsent(Eye.of(source), eye -> new ArrayList<>()).addAll(source.looks()));
        healthy = sources.stream().filter(Source::isHealthy).toList();
        diseased = sources.stream().filter(source -> !source.isHealthy()).toList();
    }

    boolean canBeAssembled() {
        return !healthy.isEmpty() && !diseased.isEmpty();
    }

    @Override
    public int size() {
        return sources.size();
    }

    @Override
    public List<Stack> batch(int count, RandomGenerator random) {
        int length = anyLength(random);
        return IntStream.range(0, count)
                .mapToObj(i -> assemble(pick(random.nextInt(3) == 0 ? healthy : diseased, random), length, random))
                .toList();
    }

    /** Every B-scan gives its run to three stacks, of which the first has one of the usual lengths. */
    @Override
    public List<Stack> fixed() {
        RandomGenerator random = new SplittableRandom(1);
        List<Stack> stacks = new ArrayList<>();
        for (int index = 0; index < sources.size(); index++) {
            for (int i = 0; i < FIXED_FOR_EACH_B_SCAN; i++) {
                int length = i == 0 ? USUAL_LENGTHS[index % USUAL_LENGTHS.length] : anyLength(random);
                stacks.add(assemble(sources.get(index), length, random));
            }
        }
        return stacks;
    }

    /** Doubling the length is equally likely at every length. */
    private static int anyLength(RandomGenerator random) {
        return (int) Math.round(FEWEST_SLICES * Math.pow((double) MOST_SLICES / FEWEST_SLICES, random.nextDouble()));
    }

    private Stack assemble(Source donor, int length, RandomGenerator random) {
        List<Slice> slices = new ArrayList<>();
        // A longer volume has more chances of a false alarm, so it needs more different pictures.
        int hosts = random.nextInt(1, 4 + length / 32);
        for (int host = 1; host <= hosts; host++) {
            List<Look> eye = looksOfEye(pick(healthy, random));
            while (slices.size() < length * host / hosts) {
                slices.add(pick(eye, random).slice());
            }
        }
        int runLength = switch (random.nextInt(8)) {
            case 0 -> length;
            case 1, 2 -> random.nextInt(1, length + 1);
            default -> Math.min(length, SHORT_RUNS[random.nextInt(SHORT_RUNS.length)]);
        };
        boolean faint = random.nextBoolean();
        List<Look> run = new ArrayList<>(List.of(pick(preferring(faint, donor.looks()), random)));
        List<Look> rest = preferring(faint, looksOfEye(donor));
        while (run.size() < runLength) {
            run.add(pick(rest, random));
        }
        int start = random.nextInt(length - runLength + 1);
        for (int i = 0; i < runLength; i++) {
            slices.set(start + i, run.get(i).slice());
        }
        List<Float> labels =
                SliceLabels.ofVolume(run.stream().map(Look::labels).distinct().toList());
        boolean dry = !faint
                && labels.get(SliceLabels.index(StageFinding.MNV)) == 0
                && SliceLabels.of(donor.example().labels(), Biomarker.FPED) == 1;
        return new Stack(
                slices,
                labels,
                donor.example().patient(),
                runLength,
                faint,
                donor.example().diagnosis(),
                dry);
    }

    private List<Look> looksOfEye(Source source) {
        return Objects.requireNonNull(eyes.get(Eye.of(source)));
    }

    /** The guard may have refused every look of one kind. */
    private static List<Look> preferring(boolean faint, List<Look> looks) {
        List<Look> ofThatKind =
                looks.stream().filter(look -> look.faint() == faint).toList();
        return ofThatKind.isEmpty() ? looks : ofThatKind;
    }

    private static <T> T pick(List<T> items, RandomGenerator random) {
        return items.get(random.nextInt(items.size()));
    }
}
