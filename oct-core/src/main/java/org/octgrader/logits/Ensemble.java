package org.octgrader.logits;

import java.util.List;

/** The arithmetic of an ensemble: the unweighted mean of the members' logits, then the sigmoid. */
public final class Ensemble {
    private Ensemble() {}

    /** Returns the mean logit of each output, from one array of logits for each member. */
    public static double[] meanLogits(List<float[]> members) {
        double[] means = new double[members.get(0).length];
        for (float[] logits : members) {
            if (logits.length != means.length) {
                throw new IllegalArgumentException(
                        "Members have " + means.length + " and " + logits.length + " outputs");
            }
            for (int output = 0; output < means.length; output++) {
                means[output] += (double) logits[output] / members.size();
            }
        }
        return means;
    }

    /** Returns the probability for a logit. */
    public static double sigmoid(double logit) {
        return 1 / (1 + Math.exp(-logit));
    }

    /** Returns the logit for a probability; it is infinite for 0 and 1. */
    public static double logit(double probability) {
        return Math.log(probability / (1 - probability));
    }
}
