package org.octgrader.train.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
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
import org.octgrader.train.torch.Tensors;

@SuppressWarnings("try")
class GraphExportTest {
    static Stream<Arguments> networks() {
        return Stream.of(
                Arguments.of(ResNets.alongSlices(11, 8), new long[] {11, 30}),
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
            ActivationRanges ranges = new ActivationRanges(model);
            ranges.observe(batch);
            GraphExport export = new GraphExport();
            Graph graph = export.classifier("test", ranges);

            Tensor input = network.dimensions() == 1 ? one.unsqueeze(1) : one;
            int features = model.head().features(network);
            float size = Math.abs(expected[0]) + Math.abs(expected[1]);
            assertThat(run(export.files().get(graph.floatFile()), input, features))
                    .containsExactly(expected, within(size / 1000));
            if (graph.int8File() != null) {
                assertThat(run(export.files().get(graph.int8File()), input, features))
                        .containsExactly(expected, within(size / 5));
            }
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
