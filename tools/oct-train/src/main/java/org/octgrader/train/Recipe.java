package org.octgrader.train;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Framing;
import org.octgrader.resampling.ModelInput;
import org.octgrader.train.plan.Architecture;
import org.octgrader.train.plan.EnsemblePlan;
import org.octgrader.train.plan.Schedule;

/**
 * How a biomarker ensemble is trained. Immutable.
 *
 * @param architecture the network
 * @param input how B-scans are framed; it must have a size in pixels
 * @param heads how many members share one network, each giving a logit for each column; 0 gives each fold a whole network
 *     with a pooled head instead, which says nothing of where a lesion lies
 * @param folds the number of folds of patients; a table's own folds take precedence
 * @param shared how a network with heads is first trained on the rows that are in no fold, after which its early layers
 *     are frozen; null, or too few such rows, leaves that out
 * @param members how the members are trained
 * @param positiveExponent a positive weighs the largest label count over its own, raised to this power
 * @param labelSmoothing how far the targets move towards one half
 * @param dropout the share of pooled features dropped in training
 */
public record Recipe(
        Architecture architecture,
        ModelInput input,
        int heads,
        int folds,
        @Nullable Schedule shared,
        Schedule members,
        double positiveExponent,
        double labelSmoothing,
        double dropout)
        implements EnsemblePlan {
    /** The recipe of the embedded ensemble, sized for two processor cores. */
    public static final Recipe EMBEDDED = new Recipe(
            Architecture.RESNET18_SLIM,
            new ModelInput(
                    384, 128, null, Framing.RETINA_SCALED, Filter.ANTIALIASED_BILINEAR, List.of(0.25), List.of(0.25)),
            5,
            5,
            new Schedule(Schedule.Optimiser.ADAM, 32, 16, 2e-3, 0.05),
            new Schedule(Schedule.Optimiser.ADAM, 20, 32, 1.5e-3, 0.05),
            0.3,
            0.005,
            0.15);

    /** Ten DRN-D-54 at 512 x 512, after Kurmann et al. (2019), who do not give the epochs or the batch size. */
    public static final Recipe PAPER = new Recipe(
            Architecture.DRN_D_54,
            new ModelInput(
                    512,
                    512,
                    null,
                    Framing.WHOLE,
                    Filter.ANTIALIASED_BILINEAR,
                    List.of(0.5, 0.5, 0.5),
                    List.of(0.5, 0.5, 0.5)),
            0,
            10,
            null,
            new Schedule(Schedule.Optimiser.SGD, 30, 8, 0.01, 1e-4),
            1,
            0,
            0);

    /** Checks the values. */
    public Recipe {
        if (folds < 2) {
            throw new IllegalArgumentException("Evidence needs at least 2 folds, not " + folds);
        }
        if (input.resolution() != null) {
            throw new IllegalArgumentException("Batches need an input with a size in pixels, not a resolution");
        }
    }

    /** Returns this recipe with another network. */
    public Recipe withArchitecture(Architecture other) {
        return new Recipe(other, input, heads, folds, shared, members, positiveExponent, labelSmoothing, dropout);
    }

    /** Returns this recipe with another size of input. */
    public Recipe withSize(int width, int height) {
        ModelInput sized =
                new ModelInput(width, height, null, input.framing(), input.filter(), input.mean(), input.deviation());
        return new Recipe(
                architecture, sized, heads, folds, shared, members, positiveExponent, labelSmoothing, dropout);
    }

    /** Returns this recipe with another number of folds. */
    public Recipe withFolds(int other) {
        return new Recipe(
                architecture, input, heads, other, shared, members, positiveExponent, labelSmoothing, dropout);
    }

    /** Returns this recipe with other schedules. */
    public Recipe withSchedules(@Nullable Schedule otherShared, Schedule otherMembers) {
        return new Recipe(
                architecture,
                input,
                heads,
                folds,
                otherShared,
                otherMembers,
                positiveExponent,
                labelSmoothing,
                dropout);
    }

    /** Returns this recipe with the members trained for this many epochs, and the shared layers in proportion. */
    public Recipe withEpochs(double epochs) {
        return withSchedules(
                shared == null ? null : shared.withEpochs(shared.epochs() * epochs / members.epochs()),
                members.withEpochs(epochs));
    }
}
