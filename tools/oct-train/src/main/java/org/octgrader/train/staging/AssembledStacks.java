package org.octgrader.train.staging;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.octgrader.grading.Biomarker;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.data.Example;

/**
 * Stand-ins for volumes, made of lone B-scans. Healthy eyes give the background, and one more eye gives a run in it. That
 * eye is healthy in a third of the stacks, so the splice is no cue and the lesion is the only one.
 */
final class AssembledStacks implements Stacks {
    static final int FEWEST_SLICES = 19;
    static final int MOST_SLICES = 128;
    static final int MOST_HOSTS = 6;

    private static final int[] RUN_LENGTHS = {1, 2, 2, 3, 3, 4, 5, 6, 8, 12};
    private static final int FIXED_FOR_EACH_B_SCAN = 3;

    /** A labelled B-scan, and how it looks under different augmentations. */
    record Source(Example example, List<Slice> looks) {
        boolean isHealthy() {
            return SliceLabels.of(example, StageFinding.NORMAL) == 1;
        }
    }

    private final List<Source> sources;
    private final Map<Integer, List<Source>> byPatient;
    private final List<Source> healthy;
    private final List<Source> diseased;

    AssembledStacks(List<Source> sources) {
        this.sources = sources;
        byPatient = sources.stream()
                .collect(Collectors.groupingBy(
                        source -> source.example().patient(), LinkedHashMap::new, Collectors.toList()));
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
        int length = random.nextInt(FEWEST_SLICES, MOST_SLICES + 1);
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    // Real disease can fill a volume, which the network must have seen even though it is easy.
                    int run = random.nextInt(6) == 0 ? random.nextInt(1, length + 1) : 0;
                    return assemble(pick(random.nextInt(3) == 0 ? healthy : diseased, random), length, run, random);
                })
                .toList();
    }

    /** Every B-scan gives its run to three stacks, of which the first has the most slices. */
    @Override
    public List<Stack> fixed() {
        RandomGenerator random = new SplittableRandom(1);
        List<Stack> stacks = new ArrayList<>();
        for (Source source : sources) {
            for (int i = 0; i < FIXED_FOR_EACH_B_SCAN; i++) {
                stacks.add(
                        assemble(source, i == 0 ? MOST_SLICES : random.nextInt(FEWEST_SLICES, MOST_SLICES), 0, random));
            }
        }
        return stacks;
    }

    /** A run length of 0 asks for a short run. */
    private Stack assemble(Source donor, int length, int runLength, RandomGenerator random) {
        List<Slice> slices = new ArrayList<>();
        int hosts = random.nextInt(1, MOST_HOSTS + 1);
        for (int host = 1; host <= hosts; host++) {
            List<Source> eye = sameEye(pick(healthy, random));
            while (slices.size() < length * host / hosts) {
                slices.add(pick(pick(eye, random).looks(), random));
            }
        }
        List<Source> donorEye = sameEye(donor);
        List<Source> run = new ArrayList<>(List.of(donor));
        for (int left = (runLength > 0 ? runLength : RUN_LENGTHS[random.nextInt(RUN_LENGTHS.length)]) - 1;
                left > 0;
                left--) {
            run.add(pick(donorEye, random));
        }
        int start = random.nextInt(length - run.size() + 1);
        for (int i = 0; i < run.size(); i++) {
            slices.set(start + i, pick(run.get(i).looks(), random));
        }
        List<Float> labels = SliceLabels.FINDINGS.stream()
                .map(finding -> SliceLabels.any(run.stream().map(source -> SliceLabels.of(source.example(), finding))))
                .toList();
        boolean dry = labels.get(SliceLabels.index(StageFinding.MNV)) == 0
                && run.stream().anyMatch(source -> source.example().label(Biomarker.FPED) == 1);
        return new Stack(
                slices,
                labels,
                donor.example().patient(),
                run.size(),
                donor.example().diagnosis(),
                dry);
    }

    /** A patient's B-scans count as one eye where they agree in class and in being healthy. */
    private List<Source> sameEye(Source source) {
        return byPatient.getOrDefault(source.example().patient(), List.of(source)).stream()
                .filter(other -> other.isHealthy() == source.isHealthy()
                        && Objects.equals(
                                other.example().diagnosis(), source.example().diagnosis()))
                .toList();
    }

    private static <T> T pick(List<T> items, RandomGenerator random) {
        return items.get(random.nextInt(items.size()));
    }
}
