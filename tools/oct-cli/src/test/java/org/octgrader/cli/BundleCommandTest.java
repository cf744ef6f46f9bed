package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.octgrader.cli.Run.oct;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.bundle.Bundle;
import org.octgrader.errors.InputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.synthetic.SyntheticRetina;

/** Graphs as an exporter leaves them: a fixed batch of one, and weights in a file beside them. */
class BundleCommandTest {
    private static final float BIAS = 1.5f;

    @TempDir
    Path folder;

    @Test
    void weightsBesideAGraphGoIntoTheBundle() throws IOException {
        Path draft = draft("Identity", "model.onnx.data", 4);
        Path bundle = folder.resolve("bundle.zip");
        assertThat(oct("bundle", "create", draft, "--out", bundle).status()).isZero();
        Files.delete(draft.resolve("model.onnx.data"));

        try (OctGrader grader = OctGrader.builder().bundle(bundle).build()) {
            assertThat(grader.grade(SyntheticRetina.of(1).volume(3))
                            .biomarkers()
                            .bScans())
                    .hasSize(3)
                    .allSatisfy(grade -> assertThat(grade.finding(Biomarker.SRF).probability())
                            .hasValueCloseTo(1 / (1 + Math.exp(-BIAS)), within(1e-4)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Sigmoid  | model.onnx.data | 4 | ends in a Sigmoid
            Softmax  | model.onnx.data | 4 | ends in a Softmax
            Identity | left-behind     | 4 | keeps its weights in left-behind, which is not in its folder
            Identity | ../outside.data | 4 | which is not in its folder
            Identity | model.onnx.data | 8 | model.onnx.data is cut short
            Identity | model.onnx.data | x | cannot be read
            """)
    void namesWhatIsWrongWithAnExport(String last, String location, String length, String cause) throws IOException {
        Files.write(folder.resolve("outside.data"), new byte[8]);
        Run run = oct("bundle", "create", draft(last, location, length), "--out", folder.resolve("bundle"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains("model.onnx", cause);
        assertThat(folder.resolve("bundle")).doesNotExist();
    }

    /** ONNX Runtime would look in the working directory, where no digest covers what it finds. */
    @Test
    void theLibraryLoadsNoWeightsFromOutsideABundle() throws IOException {
        Path nearby = Files.write(Path.of("target", "nearby.data"), new byte[8]);
        Bundle draft = Bundle.draft(draft("Identity", nearby.toString(), 4));
        assertThatThrownBy(() -> OctGrader.builder().bundle(draft).build())
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("model.onnx is not a usable ONNX graph", "weights-belong-inside-the-graph");
    }

    /** One pixel, all but scaled away, plus a bias that is stored apart; then the last operator, and a Flatten. */
    private Path draft(String last, String location, Object length) throws IOException {
        Path draft = Files.createDirectory(folder.resolve("draft"));
        Files.writeString(draft.resolve("bundle.json"), """
                {"format_version": 1, "name": "tiny", "terms": "none", "devices": [],
                 "biomarkers": {
                   "input": {"width": 1, "height": 1, "framing": "WHOLE", "filter": "ANTIALIASED_BILINEAR",
                             "mean": [0], "deviation": [1e6]},
                   "members": [{"float_file": "model.onnx"}],
                   "outputs": [{"biomarker": "SRF", "threshold": 0.5}], "evidence": "none"}}
                """);
        ByteBuffer weights = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
        Files.write(draft.resolve("model.onnx.data"), weights.putFloat(4, BIAS).array());

        GraphProto.Builder graph = GraphProto.newBuilder().setName("tiny");
        graph.addInput(floats("x", 1, 1, 1, 1)).addOutput(floats("y", 1, 1));
        TensorProto.Builder bias = graph.addInitializerBuilder()
                .setName("bias")
                .addDims(1)
                .setDataType(TensorProto.DataType.FLOAT_VALUE)
                .setDataLocation(TensorProto.DataLocation.EXTERNAL);
        bias.addExternalDataBuilder().setKey("location").setValue(location);
        bias.addExternalDataBuilder().setKey("offset").setValue("4");
        bias.addExternalDataBuilder().setKey("length").setValue(length.toString());
        graph.addNodeBuilder()
                .setOpType("Sum")
                .addAllInput(List.of("x", "bias"))
                .addOutput("sum");
        graph.addNodeBuilder().setOpType(last).addInput("sum").addOutput("last");
        graph.addNodeBuilder().setOpType("Flatten").addInput("last").addOutput("y");
        ModelProto model = ModelProto.newBuilder()
                .setIrVersion(10)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(20))
                .setGraph(graph)
                .build();
        Files.write(draft.resolve("model.onnx"), model.toByteArray());
        return draft;
    }

    private static ValueInfoProto floats(String name, int... sizes) {
        ValueInfoProto.Builder value = ValueInfoProto.newBuilder().setName(name);
        var tensor = value.getTypeBuilder().getTensorTypeBuilder().setElemType(TensorProto.DataType.FLOAT_VALUE);
        for (int size : sizes) {
            tensor.getShapeBuilder().addDimBuilder().setDimValue(size);
        }
        return value.build();
    }
}
