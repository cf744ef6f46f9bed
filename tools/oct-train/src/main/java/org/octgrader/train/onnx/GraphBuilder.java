package org.octgrader.train.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Assembles one ONNX graph. Values are known by generated names. */
final class GraphBuilder {
    /** A size that is given when the graph runs. */
    static final long ANY = -1;

    private static final int OPSET = 17;
    private static final int IR_VERSION = 8;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("octgrader");
    private int values;

    static AttributeProto ints(String name, long... values) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INTS)
                .addAllInts(Arrays.stream(values).boxed().toList())
                .build();
    }

    static AttributeProto integer(String name, long value) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INT)
                .setI(value)
                .build();
    }

    String input(String name, DataType type, long... shape) {
        graph.addInput(describe(name, type, shape));
        return name;
    }

    void output(String name, String value, DataType type, long... shape) {
        graph.addNode(
                NodeProto.newBuilder().setOpType("Identity").addInput(value).addOutput(name));
        graph.addOutput(describe(name, type, shape));
    }

    String node(String operator, List<String> inputs, AttributeProto... attributes) {
        String name = "v" + values++;
        graph.addNode(NodeProto.newBuilder()
                .setOpType(operator)
                .addAllInput(inputs)
                .addAllAttribute(List.of(attributes))
                .addOutput(name));
        return name;
    }

    /** Returns the highest values along the last axis, highest first. */
    String highest(String value, int count) {
        String name = node("TopK", List.of(value, int64s(count)));
        graph.getNodeBuilder(graph.getNodeCount() - 1).addOutput(name + "places");
        return name;
    }

    String floats(float[] values, long... shape) {
        byte[] bytes = new byte[values.length * Float.BYTES];
        littleEndian(bytes).asFloatBuffer().put(values);
        return constant(DataType.FLOAT, bytes, shape);
    }

    String halves(short[] bits, long... shape) {
        byte[] bytes = new byte[bits.length * Short.BYTES];
        littleEndian(bytes).asShortBuffer().put(bits);
        return constant(DataType.FLOAT16, bytes, shape);
    }

    String int32s(int[] values) {
        byte[] bytes = new byte[values.length * Integer.BYTES];
        littleEndian(bytes).asIntBuffer().put(values);
        return constant(DataType.INT32, bytes, values.length);
    }

    String int64s(long... values) {
        byte[] bytes = new byte[values.length * Long.BYTES];
        littleEndian(bytes).asLongBuffer().put(values);
        return constant(DataType.INT64, bytes, values.length);
    }

    String constant(DataType type, byte[] data, long... shape) {
        String name = "c" + values++;
        graph.addInitializer(TensorProto.newBuilder()
                .setName(name)
                .setDataType(type.getNumber())
                .addAllDims(Arrays.stream(shape).boxed().toList())
                .setRawData(ByteString.copyFrom(data)));
        return name;
    }

    byte[] toBytes() {
        return ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .setProducerName("OctGrader")
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(OPSET))
                .setGraph(graph)
                .build()
                .toByteArray();
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ValueInfoProto describe(String name, DataType type, long[] shape) {
        TensorShapeProto.Builder sizes = TensorShapeProto.newBuilder();
        for (int axis = 0; axis < shape.length; axis++) {
            TensorShapeProto.Dimension.Builder size = sizes.addDimBuilder();
            if (shape[axis] == ANY) {
                size.setDimParam(name + axis);
            } else {
                size.setDimValue(shape[axis]);
            }
        }
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder()
                        .setTensorType(TypeProto.Tensor.newBuilder()
                                .setElemType(type.getNumber())
                                .setShape(sizes)))
                .build();
    }
}
