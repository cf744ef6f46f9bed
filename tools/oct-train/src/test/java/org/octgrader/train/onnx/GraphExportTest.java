package org.octgrader.train.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.octgrader.bundle.Graph;
import org.octgrader.train.network.Head;
import org.octgrader.train.network.Network;
import org.octgrader.train.network.ResNets;
import org.octgrader.train.torch.Model;
import org.octgrader.train.torch.MonotoneModel;
import org.octgrader.train.torch.Tensors;

@SuppressWarnings("try")
class GraphExportTest {
    static Stream<Arguments> networks() {
        return Stream.of(
                Arguments.of(ResNets.resNet(18, 2, 1, true), new long[] {1, 40, 56}),
                Arguments.of(ResNets.drnD54(3).before(4), new long[] {3, 24, 24}),
                Arguments.of(ResNets.resNet(18, 3, 1, false).before(3), new long[] {1, 9, 24, 24}));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("networks")
    void theGraphsComputeWhatTheTrainerDoes(Network network, long[] shape) throws OrtException {
        try (Model model = Model.create(network, new Head(2, true, 0), 1);
                PointerScope scope = new PointerScope();
                NoGradGuard noGradients = new NoGradGuard()) {
            torch.manual_seed(1);
            Tensor batch = torch.rand(Stream.of(new long[] {4}, shape)
                    .flatMapToLong(Arrays::stream)
                    .toArray());
            for (int i = 0; i < 10; i++) {
                // Moves the normalisation's statistics away from their neutral start.
                model.logits(batch, true);
            }
            model.parameters().roundToHalfPrecision();
            Tensor one = batch.narrow(0, 0, 1);
            float[] expected = Tensors.values(model.logits(one, false));
            ActivationRanges ranges = new ActivationRanges(model.body());
            ranges.observe(() -> batch);
            GraphExport export = new GraphExport();
            Graph graph = export.classifier("test", model, ranges);

            int features = model.head().features(network);
            float size = Math.abs(expected[0]) + Math.abs(expected[1]);
            assertThat(run(export.files().get(graph.floatFile()), one, features))
                    .containsExactly(expected, within(size / 1000));
            assertThat(run(export.files().get(graph.int8File()), one, features))
                    .containsExactly(expected, within(size / 5));
        }
    }

    /** The weights are drawn and never trained, so the order must come from how the network is built. */
    @Property(tries = 20, seed = "1")
    void raisingALesionNeverLowersItsFindingNorRaisesNormal(@ForAll long seed, @ForAll boolean normal)
            throws OrtException {
        RandomGenerator random = new SplittableRandom(seed);
        int direction = normal ? -1 : 1;
        try (MonotoneModel model = MonotoneModel.create(new long[] {0, 2}, new float[] {1, -1}, direction, 0, seed);
                PointerScope scope = new PointerScope()) {
            GraphExport export = new GraphExport();
            String file = export.classifier("test", model).floatFile();
            int slices = random.nextInt(2, 513);
            float[] logits = new float[3 * slices];
            Arrays.fill(logits, 0, 2 * slices, -8);
            Arrays.fill(logits, 2 * slices, 3 * slices, 8);
            List<Float> answers = new ArrayList<>();
            for (int step = 0; step < 6; step++) {
                Tensor input = Tensor.create(logits, 1, 1, 3, slices);
                float[] answer = run(export.files().get(file), input, MonotoneModel.FEATURES);
                assertThat(answer)
                        .containsExactly(
                                Tensors.values(model.classify(model.features(input.squeeze(1)))), within(1e-4f));
                answers.add(direction * answer[1]);
                // The first row is a lesion, which rises; the last is HEALTHY, which falls.
                for (int slice : random.ints(1L << (2 * step), 0, slices).toArray()) {
                    logits[slice] += random.nextFloat(5);
                    logits[2 * slices + slice] -= random.nextFloat(5);
                }
            }
            assertThat(answers).isSorted();
            assertThat(answers.get(5)).isGreaterThan(answers.get(0));
        }
    }

    private static float[] run(byte[] graph, Tensor input, int features) throws OrtException {
        OrtEnvironment environment = OrtEnvironment.getEnvironment();
        environment.setTelemetry(false);
        float[][] keepAll = new float[1][features];
        Arrays.fill(keepAll[0], 1);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            try (OrtSession session = environment.createSession(graph, options);
                    OnnxTensor values = OnnxTensor.createTensor(
                            environment, FloatBuffer.wrap(Tensors.values(input)), input.shape());
                    OnnxTensor masks = OnnxTensor.createTensor(environment, keepAll);
                    OrtSession.Result result = session.run(Map.of("input", values, "masks", masks))) {
                return ((float[][]) result.get(0).getValue())[0];
            }
        }
    }
}
