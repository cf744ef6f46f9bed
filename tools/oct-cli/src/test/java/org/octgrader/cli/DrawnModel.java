package org.octgrader.cli;

import ai.onnx.proto.OnnxMl;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Graph;
import org.octgrader.bundle.Make;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.inference.SelfTest;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Framing;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Vendor;
import org.octgrader.staging.StageFinding;
import org.octgrader.synthetic.SyntheticRetina;

/**
 * A bundle small enough to learn drawings in seconds. It scores each three columns of the retina through one hidden layer, and
 * a B-scan by its surest columns. Its stager goes by the surest B-scan. It was "trained on" Heidelberg scans alone.
 */
final class DrawnModel {
    private static final int WIDTH = 48;
    private static final int HEIGHT = 32;
    private static final int SPAN = 3;
    private static final int INPUTS = HEIGHT * SPAN;
    private static final int HIDDEN = 24;
    private static final int EPOCHS = 25;
    private static final float RATE = 0.01f;
    private static final ModelInput INPUT = new ModelInput(
            WIDTH, HEIGHT, null, Framing.RETINA_SCALED, Filter.ANTIALIASED_BILINEAR, List.of(0.3), List.of(0.4));

    /** What the two outputs learn. The second is given a name of its own. */
    private static final List<Biomarker> DRAWN = List.of(Biomarker.SRF, DrawnSite.DRAWN_AS_OWN_LABEL);

    private final Random random = new Random(1);
    private final float[] hidden = weights(HIDDEN * INPUTS, 0.1);
    private final float[] hiddenBias = new float[HIDDEN];
    private final float[] last = weights(DRAWN.size() * HIDDEN, 0.1);
    private final float[] lastBias = new float[DRAWN.size()];

    private record Picture(FloatBuffer pixels, Set<Biomarker> drawn) {}

    private DrawnModel() {}

    static Bundle train() {
        List<Picture> pictures = new ArrayList<>();
        for (int patient = 0; patient < 75; patient++) {
            SyntheticRetina eye = DrawnSite.eye(patient);
            List<BScan> scans = eye.volume(7, DrawnSite.SIZE, DrawnSite.SIZE).bScans();
            for (int index = 0; index < scans.size(); index++) {
                FloatBuffer pixels = FloatBuffer.allocate(WIDTH * HEIGHT);
                INPUT.normalise(INPUT.frame(scans.get(index)), pixels);
                pictures.add(new Picture(pixels, eye.drawnIn(index, scans.size())));
            }
        }
        DrawnModel model = new DrawnModel();
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            Collections.shuffle(pictures, model.random);
            pictures.forEach(model::learn);
        }
        return model.bundle();
    }

    /** Takes one step of gradient descent for each output, through the columns that gave its highest logit. */
    private void learn(Picture picture) {
        float[][] inputs = new float[WIDTH - SPAN + 1][INPUTS];
        float[][] units = new float[inputs.length][HIDDEN];
        for (int x = 0; x < inputs.length; x++) {
            for (int i = 0; i < INPUTS; i++) {
                inputs[x][i] = picture.pixels().get(i / SPAN * WIDTH + x + i % SPAN);
            }
            for (int unit = 0; unit < HIDDEN; unit++) {
                units[x][unit] = Math.max(0, hiddenBias[unit] + dot(hidden, unit, inputs[x]));
            }
        }
        for (int output = 0; output < DRAWN.size(); output++) {
            int surest = 0;
            for (int x = 1; x < units.length; x++) {
                surest = dot(last, output, units[x]) > dot(last, output, units[surest]) ? x : surest;
            }
            double probability = 1 / (1 + Math.exp(-lastBias[output] - dot(last, output, units[surest])));
            float step = RATE * (float) ((picture.drawn().contains(DRAWN.get(output)) ? 1 : 0) - probability);
            for (int unit = 0; unit < HIDDEN; unit++) {
                float back = units[surest][unit] > 0 ? step * last[output * HIDDEN + unit] : 0;
                addTo(hidden, unit, back, inputs[surest]);
                hiddenBias[unit] += back;
            }
            addTo(last, output, step, units[surest]);
            lastBias[output] += step;
        }
    }

    private Bundle bundle() {
        OnnxMl.GraphProto.Builder member = OnnxMl.GraphProto.newBuilder()
                .addInput(tensor("input", 1, 1, HEIGHT, WIDTH))
                .addInitializer(constant("hidden", hidden, HIDDEN, 1, HEIGHT, SPAN))
                .addInitializer(constant("hiddenBias", hiddenBias, HIDDEN))
                .addInitializer(constant("last", last, DRAWN.size(), HIDDEN, 1, 1))
                .addInitializer(constant("lastBias", lastBias, DRAWN.size()))
                .addNode(node("Conv", "sums", "input", "hidden", "hiddenBias"))
                .addNode(node("Relu", "units", "sums"))
                .addNode(node("Conv", "columns", "units", "last", "lastBias"))
                .addNode(node("GlobalMaxPool", "surest", "columns"))
                .addNode(node("Flatten", "logits", "surest"))
                .addOutput(tensor("logits", 1, DRAWN.size()));
        List<BiomarkerModel.Output> outputs = List.of(
                BiomarkerModel.Output.of(Biomarker.SRF, 0.5),
                BiomarkerModel.Output.of(Label.of(DrawnSite.OWN_LABEL), 0.5));
        BiomarkerModel ensemble =
                new BiomarkerModel(INPUT, null, List.of(new Graph("member", null)), List.of(), outputs, "none", null);
        List<StagerModel.Classifier> classifiers = List.of(
                new StagerModel.Classifier(StageFinding.MNV, new Graph("fluid", null), 0.5, 0.6, null),
                new StagerModel.Classifier(StageFinding.NORMAL, new Graph("normal", null), 0.5, 0.6, null));
        StagerModel stager =
                new StagerModel(StagerModel.Kind.BIOMARKER_LOGITS, null, null, classifiers, 0, 19, 128, "none");
        return SelfTest.record(Bundle.of(
                new Manifest("drawn", "for tests", List.of(Make.of(Vendor.HEIDELBERG)), ensemble, stager, Map.of()),
                Map.of(
                        "member",
                        bytes(member),
                        "fluid",
                        classifier(new float[] {1, 0}, 2),
                        "normal",
                        classifier(new float[] {1}, -2))));
    }

    /** Its logit is {@code weight} times the highest, over the volume, of the outputs that {@code mix} picks. */
    private static byte[] classifier(float[] mix, float weight) {
        return bytes(OnnxMl.GraphProto.newBuilder()
                .addInput(tensor("input", 1, 1, DRAWN.size(), -1))
                .addInput(tensor("masks", -1, 1))
                .addInitializer(constant("mix", mix, 1, 1, mix.length, 1))
                .addInitializer(constant("classes", new float[] {0, weight}, 1, 2))
                .addNode(node("Conv", "mixed", "input", "mix"))
                .addNode(node("GlobalMaxPool", "surest", "mixed"))
                .addNode(node("Flatten", "feature", "surest"))
                .addNode(node("Mul", "runs", "feature", "masks"))
                .addNode(node("MatMul", "logits", "runs", "classes"))
                .addOutput(tensor("logits", -1, 2)));
    }

    private float[] weights(int count, double deviation) {
        float[] weights = new float[count];
        for (int i = 0; i < count; i++) {
            weights[i] = (float) (deviation * random.nextGaussian());
        }
        return weights;
    }

    private static float dot(float[] matrix, int row, float[] vector) {
        float sum = 0;
        for (int i = 0; i < vector.length; i++) {
            sum += matrix[row * vector.length + i] * vector[i];
        }
        return sum;
    }

    private static void addTo(float[] matrix, int row, float factor, float[] vector) {
        for (int i = 0; i < vector.length; i++) {
            matrix[row * vector.length + i] += factor * vector[i];
        }
    }

    private static OnnxMl.NodeProto.Builder node(String operator, String output, String... inputs) {
        return OnnxMl.NodeProto.newBuilder()
                .setOpType(operator)
                .addOutput(output)
                .addAllInput(List.of(inputs));
    }

    private static OnnxMl.TensorProto.Builder constant(String name, float[] values, long... shape) {
        OnnxMl.TensorProto.Builder constant =
                OnnxMl.TensorProto.newBuilder().setName(name).setDataType(OnnxMl.TensorProto.DataType.FLOAT_VALUE);
        Arrays.stream(shape).forEach(constant::addDims);
        for (float value : values) {
            constant.addFloatData(value);
        }
        return constant;
    }

    /** A size of -1 is left free. */
    private static OnnxMl.ValueInfoProto.Builder tensor(String name, long... shape) {
        OnnxMl.ValueInfoProto.Builder info = OnnxMl.ValueInfoProto.newBuilder().setName(name);
        var type = info.getTypeBuilder().getTensorTypeBuilder().setElemType(OnnxMl.TensorProto.DataType.FLOAT_VALUE);
        for (long size : shape) {
            var dimension = type.getShapeBuilder().addDimBuilder();
            if (size >= 0) {
                dimension.setDimValue(size);
            }
        }
        return info;
    }

    private static byte[] bytes(OnnxMl.GraphProto.Builder graph) {
        return OnnxMl.ModelProto.newBuilder()
                .setIrVersion(8)
                .addOpsetImport(OnnxMl.OperatorSetIdProto.newBuilder().setVersion(13))
                .setGraph(graph.setName("drawn"))
                .build()
                .toByteArray();
    }
}
