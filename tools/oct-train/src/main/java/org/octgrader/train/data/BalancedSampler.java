package org.octgrader.train.data;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Draws examples with rare findings more often: in proportion to the root of their rarest label's rarity. */
public final class BalancedSampler {
    /** Beyond this, the few examples of a very rare label would be learned by heart. */
    private static final double HIGHEST_WEIGHT = 4.5;

    /** Rows in no fold have had their turn alone, when the shared layers were trained. */
    private static final double IN_FOLD_WEIGHT = 2.5;

    private final List<Example> examples;
    private final double[] cumulative;

    public BalancedSampler(List<Example> examples) {
        this.examples = examples;
        double[] positives = positives(examples);
        cumulative = new double[examples.size()];
        double total = 0;
        for (int i = 0; i < cumulative.length; i++) {
            double weight = 1;
            for (int label = 0; label < positives.length; label++) {
                if (examples.get(i).label(label) == 1) {
                    weight = Math.max(weight, Math.sqrt(examples.size() / positives[label]));
                }
            }
            total += Math.min(weight, HIGHEST_WEIGHT) * (examples.get(i).isInAFold() ? IN_FOLD_WEIGHT : 1);
            cumulative[i] = total;
        }
    }

    /** Returns how many examples have each label. */
    public static double[] positives(List<Example> examples) {
        double[] counts = new double[examples.get(0).labels().size()];
        for (Example example : examples) {
            for (int label = 0; label < counts.length; label++) {
                counts[label] += example.label(label) == 1 ? 1 : 0;
            }
        }
        return counts;
    }

    public List<Example> draw(int count, RandomGenerator random) {
        return IntStream.range(0, count).mapToObj(i -> next(random)).toList();
    }

    private Example next(RandomGenerator random) {
        int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[cumulative.length - 1]));
        return examples.get(found < 0 ? -found - 1 : found);
    }
}
