package org.octgrader.benchmarks.routes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.octgrader.benchmarks.support.Scans;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Graph;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.SelfTest;
import org.octgrader.resampling.ModelInput;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.Recipe;
import org.octgrader.train.StagerRecipe;
import org.octgrader.train.network.Head;
import org.octgrader.train.network.Network;
import org.octgrader.train.network.ResNets;
import org.octgrader.train.onnx.ActivationRanges;
import org.octgrader.train.onnx.GraphExport;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.Tensors;

/** The papers' networks with seeded random weights, exported as the trainer does. They are for timing alone. */
@SuppressWarnings("try")
final class SeededBundles {
    private static final int SETTLING_STEPS = 40;
    private static final int SETTLING_SIDE = 64;

    private final GraphExport export = new GraphExport();

    private SeededBundles() {}

    /** Ten DRN-D-54 at 512 x 512. They are copies of one, which take as long as ten that differ. */
    static Bundle ensemble() {
        SeededBundles seeded = new SeededBundles();
        Graph first = seeded.member(ResNets.drnD54(3), Recipe.PAPER.input());
        Map<String, byte[]> files = new HashMap<>();
        List<Graph> members = new ArrayList<>();
        for (int i = 0; i < Recipe.PAPER.folds(); i++) {
            Graph copy = new Graph("member-" + i + ".float.onnx", "member-" + i + ".int8.onnx");
            files.put(copy.floatFile(), seeded.export.files().get(first.floatFile()));
            files.put(copy.int8File(), seeded.export.files().get(first.int8File()));
            members.add(copy);
        }
        return bundle(Recipe.PAPER.input(), members, null, files);
    }

    /** A ResNet-50 encoder and four classifiers, with the tiniest of ensembles, because every bundle has one. */
    static Bundle stager() {
        SeededBundles seeded = new SeededBundles();
        ModelInput tiny = Recipe.PAPER.withSize(32, 32).input();
        Graph member = seeded.member(ResNets.resNet(18, 2, 3, false).before(2), tiny);
        StagerRecipe recipe = StagerRecipe.PAPER;
        List<StageFinding> findings = List.of(StageFinding.values());
        Graph encoder = export(
                ResNets.resNet(50, 2, 3, false),
                new Head(findings.size(), false, 0),
                pictures(recipe.input()),
                seeded.export::encoder);
        List<StagerModel.Classifier> classifiers = new ArrayList<>();
        torch.manual_seed(1);
        for (StageFinding finding : findings) {
            Graph graph = export(
                    ResNets.resNet(finding.isLate() ? 18 : 34, 2, 1, false),
                    new Head(2, false, 0),
                    torch.randn(2, 1, 2048, SETTLING_SIDE),
                    (model, ranges) -> seeded.export.classifier("stage-" + finding, model, ranges));
            classifiers.add(new StagerModel.Classifier(finding, graph, 0.5, 0.8, null));
        }
        StagerModel stager = new StagerModel(
                recipe.kind(),
                recipe.input(),
                new StagerModel.Encoder(encoder, findings, false),
                classifiers,
                recipe.dropout(),
                19,
                128,
                "none");
        return bundle(tiny, List.of(member), stager, seeded.export.files());
    }

    private Graph member(Network network, ModelInput input) {
        Head head = new Head(Biomarker.ALL.size(), true, 0);
        return export(network, head, pictures(input), (model, ranges) -> export.member(0, model, ranges));
    }

    private static Tensor pictures(ModelInput input) {
        return Tensors.pictures(
                input, Scans.spectralis(2).bScans().stream().map(input::frame).toList());
    }

    private static Graph export(
            Network network, Head head, Tensor batch, BiFunction<Model, ActivationRanges, Graph> write) {
        try (Model model = Model.create(network, head, 1);
                NoGradGuard noGradients = new NoGradGuard()) {
            // Until its normalisation has statistics, a deep network's outputs saturate, and any two routes would
            // agree.
            for (int step = 0; step < SETTLING_STEPS; step++) {
                try (PointerScope scope = new PointerScope()) {
                    model.body().apply(torch.adaptive_avg_pool2d(batch, SETTLING_SIDE, SETTLING_SIDE), true);
                }
            }
            try (PointerScope scope = new PointerScope()) {
                model.parameters().roundToHalfPrecision();
                ActivationRanges ranges = new ActivationRanges(model.body());
                ranges.observe(() -> batch);
                return write.apply(model, ranges);
            }
        }
    }

    private static Bundle bundle(
            ModelInput input, List<Graph> members, @Nullable StagerModel stager, Map<String, byte[]> files) {
        List<BiomarkerModel.Output> outputs = Biomarker.ALL.stream()
                .map(biomarker -> BiomarkerModel.Output.of(biomarker, 0.5))
                .toList();
        BiomarkerModel ensemble = new BiomarkerModel(input, null, members, List.of(), outputs, "none", null);
        return SelfTest.record(
                Bundle.of(new Manifest("seeded", "for timing alone.", List.of(), ensemble, stager, Map.of()), files));
    }
}
