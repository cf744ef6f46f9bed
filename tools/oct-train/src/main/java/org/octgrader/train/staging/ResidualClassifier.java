package org.octgrader.train.staging;

import java.util.List;
import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.bundle.Graph;
import org.octgrader.bundle.StagerModel;
import org.octgrader.resampling.ModelInput;
import org.octgrader.staging.BScanRules;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.network.Head;
import org.octgrader.train.network.Network;
import org.octgrader.train.network.ResNets;
import org.octgrader.train.onnx.ActivationRanges;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.plan.StagerPlan;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.Parameters;

/** The residual networks of Leingang et al. (2023): over an encoder's features, or over the central B-scans in 3D. */
final class ResidualClassifier extends VolumeClassifier {
    static final int CENTRAL_SLICES = 9;

    private static final int RANGE_STACKS = 8;

    private final Model model;

    ResidualClassifier(StageFinding finding, StagerPlan recipe, long seed) {
        super(finding, recipe);
        Network network = recipe.kind() == StagerModel.Kind.VOLUME_3D
                ? ResNets.resNet(34, 3, recipe.input().channels(), false)
                : ResNets.resNet(finding.isLate() ? 18 : 34, 2, 1, false);
        model = Model.create(network, new Head(2, false, recipe.dropout()), seed);
    }

    @Override
    Parameters parameters() {
        return model.parameters();
    }

    @Override
    Tensor features(List<Stack> stacks, boolean training) {
        return model.features(tensor(stacks), training);
    }

    @Override
    Tensor classify(Tensor features) {
        return model.classify(features, true);
    }

    @Override
    Graph export(String name, Stacks stacks, GraphExport export) {
        ActivationRanges ranges = new ActivationRanges(model.body());
        for (Stack stack : stacks.batch(Math.min(RANGE_STACKS, stacks.size()), new SplittableRandom(0))) {
            ranges.observe(() -> tensor(List.of(stack)));
        }
        return export.classifier(name, model, ranges);
    }

    private Tensor tensor(List<Stack> stacks) {
        if (recipe.kind() != StagerModel.Kind.VOLUME_3D) {
            return latents(stacks.stream().map(Stack::slices).toList())
                    .transpose(1, 2)
                    .unsqueeze(1)
                    .contiguous();
        }
        ModelInput input = recipe.input();
        return latents(stacks.stream().map(ResidualClassifier::central).toList())
                .view(stacks.size(), CENTRAL_SLICES, input.channels(), input.height(), input.width())
                .transpose(1, 2)
                .contiguous();
    }

    private static List<Slice> central(Stack stack) {
        return BScanRules.centralSelection(stack.slices().size(), CENTRAL_SLICES / 2).stream()
                .map(stack.slices()::get)
                .toList();
    }
}
