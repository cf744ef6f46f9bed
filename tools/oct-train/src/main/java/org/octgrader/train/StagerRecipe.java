package org.octgrader.train;

import java.util.List;
import org.octgrader.bundle.StagerModel;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Framing;
import org.octgrader.resampling.ModelInput;
import org.octgrader.train.plan.Schedule;
import org.octgrader.train.plan.StagerPlan;

/**
 * How a stager is trained. Immutable.
 *
 * @param kind what the classifiers are given, which also chooses their networks: small monotone ones for
 * biomarker logits; ResNet-18 for MNV and MA and ResNet-34 for the others behind a ResNet-50 encoder; a 3D ResNet-34
 * @param input how B-scans are framed for the encoder or the 3D network
 * @param encoder how the first stage is trained, where there is one
 * @param classifiers how each classifier is trained; an epoch is as many stacks as there are training B-scans or volumes
 * @param dropout the share of pooled features dropped, in training and in each Monte Carlo run
 * @param labelSmoothing how far the targets move towards one half
 */
public record StagerRecipe(
        StagerModel.Kind kind,
        ModelInput input,
        Schedule encoder,
        Schedule classifiers,
        double dropout,
        double labelSmoothing)
        implements StagerPlan {
    private static final ModelInput IMAGENET_224 = new ModelInput(
            224,
            224,
            null,
            Framing.WHOLE,
            Filter.ANTIALIASED_BILINEAR,
            List.of(0.485, 0.456, 0.406),
            List.of(0.229, 0.224, 0.225));
    private static final Schedule PAPER_ENCODER = new Schedule(Schedule.Optimiser.SGD, 300, 32, 0.01, 1e-4);

    /** The recipe of the embedded stager, which reads the biomarker ensemble's logits. */
    public static final StagerRecipe EMBEDDED = new StagerRecipe(
            StagerModel.Kind.BIOMARKER_LOGITS,
            IMAGENET_224,
            PAPER_ENCODER,
            new Schedule(Schedule.Optimiser.ADAM, 40, 64, 0.03, 0),
            0.25,
            0.04);

    /** The networks and epochs of Leingang et al. (2023), who do not give their rates, batch sizes or dropout. */
    public static final StagerRecipe PAPER = new StagerRecipe(
            StagerModel.Kind.ENCODER,
            IMAGENET_224,
            PAPER_ENCODER,
            new Schedule(Schedule.Optimiser.ADAM, 300, 8, 1e-4, 0.01),
            0.5,
            0.1);

    /** Their baseline: a 3D ResNet for each finding, on the nine central B-scans. */
    public static final StagerRecipe RESNET_3D = new StagerRecipe(
            StagerModel.Kind.VOLUME_3D,
            new ModelInput(224, 224, null, Framing.WHOLE, Filter.ANTIALIASED_BILINEAR, List.of(0.5), List.of(0.5)),
            PAPER_ENCODER,
            new Schedule(Schedule.Optimiser.ADAM, 200, 4, 1e-4, 0.01),
            0.5,
            0.1);

    /** Returns this recipe with other schedules. */
    public StagerRecipe withSchedules(Schedule otherEncoder, Schedule otherClassifiers) {
        return new StagerRecipe(kind, input, otherEncoder, otherClassifiers, dropout, labelSmoothing);
    }

    /** Returns this recipe with both stages trained for this many epochs. */
    public StagerRecipe withEpochs(double epochs) {
        return withSchedules(encoder.withEpochs(epochs), classifiers.withEpochs(epochs));
    }
}
