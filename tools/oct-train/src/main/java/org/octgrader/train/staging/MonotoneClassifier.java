package org.octgrader.train.staging;

import java.util.List;
import java.util.stream.LongStream;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.bundle.Graph;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.plan.StagerPlan;
import org.octgrader.train.torch.MonotoneModel;
import org.octgrader.train.torch.Parameters;

/** Classifies a volume from its B-scans' biomarker logits, so that more of a lesion never lowers its finding. */
final class MonotoneClassifier extends VolumeClassifier {
    private final MonotoneModel model;

    MonotoneClassifier(StageFinding finding, StagerPlan recipe, List<Label> labels, long seed) {
        super(finding, recipe);
        boolean normal = finding == StageFinding.NORMAL;
        // Given every logit, a lesion's network would learn what the lesion usually comes with, and miss it alone.
        long[] inputs = LongStream.range(0, labels.size())
                .filter(i -> normal || finding.biomarkers().contains(labels.get((int) i)))
                .toArray();
        float[] signs = new float[inputs.length];
        for (int i = 0; i < signs.length; i++) {
            signs[i] = labels.get((int) inputs[i]) == Biomarker.HEALTHY ? -1 : 1;
        }
        model = MonotoneModel.create(inputs, signs, normal ? -1 : 1, recipe.dropout(), seed);
    }

    @Override
    Parameters parameters() {
        return model.parameters();
    }

    @Override
    Tensor features(List<Stack> stacks, boolean training) {
        return model.features(
                latents(stacks.stream().map(Stack::slices).toList()).transpose(1, 2));
    }

    @Override
    Tensor classify(Tensor features) {
        return model.classify(features);
    }

    @Override
    Graph export(String name, Stacks stacks, GraphExport export) {
        return export.classifier(name, model);
    }
}
