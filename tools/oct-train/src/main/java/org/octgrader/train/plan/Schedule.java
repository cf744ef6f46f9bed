package org.octgrader.train.plan;

import java.math.BigDecimal;
import java.util.Locale;

/**
 * How long and how fast a network learns: one cycle, in which the rate rises over the first twentieth and then falls to
 * zero along a cosine. Immutable.
 *
 * @param optimiser the update rule
 * @param epochs how many examples are drawn, as a multiple of the examples that there are
 * @param batchSize the examples in a step
 * @param learningRate the highest rate
 * @param weightDecay as PyTorch defines it for this optimiser
 */
public record Schedule(Optimiser optimiser, double epochs, int batchSize, double learningRate, double weightDecay) {
    private static final double RISE = 0.05;

    /** An update rule. */
    public enum Optimiser {
        /** Adam with decoupled weight decay. */
        ADAM,
        /** Stochastic gradient descent with a momentum of 0.9. */
        SGD
    }

    /** Checks the values. */
    public Schedule {
        if (!(epochs > 0) || batchSize < 2 || !(learningRate > 0) || !(weightDecay >= 0)) {
            throw new IllegalArgumentException("Epochs and learning rate must be positive and a batch at least 2, not "
                    + epochs + ", " + learningRate + " and " + batchSize);
        }
    }

    /** Returns this schedule with another length. */
    public Schedule withEpochs(double epochs) {
        return new Schedule(optimiser, epochs, batchSize, learningRate, weightDecay);
    }

    /** Returns this schedule with another batch size. */
    public Schedule withBatchSize(int batchSize) {
        return new Schedule(optimiser, epochs, batchSize, learningRate, weightDecay);
    }

    /** Returns the number of steps for this many examples. */
    public int steps(int examples) {
        return (int) Math.ceil(epochs * examples / batchSize);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s, %s epochs, batches of %d, learning rate %s, weight decay %s",
                optimiser,
                plain(epochs),
                batchSize,
                plain(learningRate),
                plain(weightDecay));
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** Returns the rate when this share of the steps, from 0 to 1, has been taken. */
    public double learningRateAt(double share) {
        return share < RISE
                ? learningRate * share / RISE
                : learningRate * (1 + Math.cos(Math.PI * (share - RISE) / (1 - RISE))) / 2;
    }
}
