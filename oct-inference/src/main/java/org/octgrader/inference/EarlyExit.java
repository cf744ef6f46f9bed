package org.octgrader.inference;

import java.util.List;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.logits.Ensemble;

/** Fast mode's rule for when the remaining members cannot plausibly change any call. */
final class EarlyExit {
    /** How many standard errors the mean so far must lie from each threshold. */
    private static final double STANDARD_ERRORS = 2.5;

    private EarlyExit() {}

    static boolean isSettled(BiomarkerModel model, List<float[]> logitsSoFar) {
        // The members that ran are a sample drawn without replacement from the whole ensemble.
        double unknown =
                Math.sqrt(1.0 / logitsSoFar.size() - 1.0 / model.members().size());
        double[] means = Ensemble.meanLogits(logitsSoFar);
        for (int i = 0; i < means.length; i++) {
            BiomarkerModel.Output output = model.outputs().get(i);
            Double spread = output.spread();
            double distance = Math.abs(means[i] - Ensemble.logit(output.threshold()));
            if (output.isAssessed() && (spread == null || distance < STANDARD_ERRORS * spread * unknown)) {
                return false;
            }
        }
        return true;
    }
}
