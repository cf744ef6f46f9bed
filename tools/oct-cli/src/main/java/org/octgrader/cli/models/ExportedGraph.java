package org.octgrader.cli.models;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.octgrader.bundle.Bundle;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;

/** An ONNX file as another framework exported it, on its way into a bundle. Not thread-safe. */
final class ExportedGraph {
    private static final String EXPORT_AGAIN = "Export it again";

    private final Path file;
    private final byte[] content;
    private final ModelProto model;
    private long size;

    ExportedGraph(Path file, byte[] content) {
        this.file = file;
        this.content = content;
        try {
            model = ModelProto.parseFrom(content);
        } catch (InvalidProtocolBufferException e) {
            throw new MalformedInputException(file.toString(), "is not an ONNX graph", EXPORT_AGAIN, e);
        }
    }

    /** Probabilities taken for logits would all come out above 0.5, and the self-test would record them as right. */
    void requireLogits() {
        List<String> outputs = model.getGraph().getOutputList().stream()
                .map(ValueInfoProto::getName)
                .toList();
        String logits = outputs.contains("logits") || outputs.isEmpty() ? "logits" : outputs.get(0);
        Map<String, NodeProto> producers = new HashMap<>();
        model.getGraph().getNodeList().forEach(node -> node.getOutputList().forEach(name -> producers.put(name, node)));
        Set<String> reshaping = Set.of("Identity", "Reshape", "Flatten", "Squeeze", "Unsqueeze", "Cast");
        NodeProto last = producers.remove(logits);
        while (last != null && reshaping.contains(last.getOpType()) && last.getInputCount() > 0) {
            last = producers.remove(last.getInput(0));
        }
        if (last != null && Set.of("Sigmoid", "Softmax", "LogSoftmax").contains(last.getOpType())) {
            throw new UnsupportedInputException(
                    file.toString(),
                    "ends in a " + last.getOpType() + ", and a member must give logits",
                    "Export it with one logit for each biomarker, and no activation after them");
        }
    }

    /** Returns the graph with its weights inside it, where a digest covers them. PyTorch writes them beside it. */
    byte[] selfContained() {
        size = content.length;
        Message whole = withWeights(model);
        return whole.equals(model) ? content : whole.toByteArray();
    }

    /** Tensors also lie in attributes, functions and nested graphs, so every message is visited. */
    private Message withWeights(Message message) {
        if (message instanceof TensorProto tensor) {
            return tensor.getDataLocation() != TensorProto.DataLocation.EXTERNAL
                    ? tensor
                    : tensor.toBuilder()
                            .clearDataLocation()
                            .clearExternalData()
                            .setRawData(weights(tensor))
                            .build();
        }
        Message.Builder copy = message.toBuilder();
        message.getAllFields().forEach((field, value) -> {
            if (value instanceof Message part) {
                copy.setField(field, withWeights(part));
            } else if (value instanceof List<?> items) {
                copy.setField(
                        field,
                        items.stream()
                                .map(item -> item instanceof Message part ? withWeights(part) : item)
                                .toList());
            }
        });
        return copy.build();
    }

    private ByteString weights(TensorProto tensor) {
        Map<String, String> place = new HashMap<>();
        for (StringStringEntryProto entry : tensor.getExternalDataList()) {
            place.put(entry.getKey(), entry.getValue());
        }
        String location = place.getOrDefault("location", "");
        Path folder = file.toAbsolutePath().normalize().resolveSibling("");
        try {
            Path data = folder.resolve(location).normalize();
            if (!data.startsWith(folder) || !Files.isRegularFile(data)) {
                throw new MissingInputException(
                        file.toString(),
                        "keeps its weights in " + location + ", which is not in its folder",
                        "Copy that file there too");
            }
            long offset = Long.parseLong(place.getOrDefault("offset", "0"));
            long length = Long.parseLong(place.getOrDefault("length", String.valueOf(Files.size(data) - offset)));
            if (length < 0 || length > Files.size(data) - offset) {
                throw new MalformedInputException(file.toString(), location + " is cut short", EXPORT_AGAIN);
            }
            size += length;
            if (size > Bundle.LARGEST_FILE) {
                throw new UnsupportedInputException(
                        file.toString(),
                        "is larger than " + (Bundle.LARGEST_FILE >> 20) + " MiB with its weights",
                        "Give each member a file of its own");
            }
            try (RandomAccessFile reader = new RandomAccessFile(data.toFile(), "r")) {
                byte[] bytes = new byte[(int) length];
                reader.seek(offset);
                reader.readFully(bytes);
                return ByteString.copyFrom(bytes);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new MalformedInputException(
                    file.toString(), "has weights in " + location + " that cannot be read", EXPORT_AGAIN, e);
        }
    }
}
