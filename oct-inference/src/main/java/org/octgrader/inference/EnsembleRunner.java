package org.octgrader.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.GraphOutput;
import org.octgrader.host.SharedWork;
import org.octgrader.inference.OnnxRuntime.Outputs;
import org.octgrader.inference.OnnxRuntime.Tensor;
import org.octgrader.scan.GreyImage;

/** Runs the shared layers once and then each member, which gives logits, columns and maps together. Thread-safe. */
final class EnsembleRunner {
    private final BiomarkerModel model;
    private final @Nullable OnnxGraph trunk;
    private final List<OnnxGraph> members;
    private final boolean sharesMembers;

    // The name of each kind of output that the trunk gives, and that every member gives.
    private final Map<GraphOutput.Kind, String> ofTrunk = new EnumMap<>(GraphOutput.Kind.class);
    private final Map<GraphOutput.Kind, String> ofMembers = new EnumMap<>(GraphOutput.Kind.class);

    EnsembleRunner(BiomarkerModel model, Sessions sessions) {
        this.model = model;
        trunk = model.trunk() == null ? null : sessions.get(model.trunk());
        members = model.members().stream().map(sessions::get).toList();
        for (GraphOutput output : model.graphOutputs()) {
            if (allGive(output.name())) {
                ofMembers.put(output.kind(), output.name());
            } else if (trunk != null && output.kind() == GraphOutput.Kind.MAP && trunk.hasOutput(output.name())) {
                ofTrunk.put(output.kind(), output.name());
            } else {
                throw members.get(0).contradiction("or another member has no output " + output.name());
            }
        }
        if (model.graphOutputs().isEmpty() && allGive("maps")) {
            ofMembers.put(GraphOutput.Kind.MAP, "maps");
        }
        // Behind a trunk that gives even the maps, members are only heads, and take less time to run than to hand over.
        sharesMembers = ofTrunk.isEmpty();
    }

    boolean takesBatches() {
        return members.stream().allMatch(member -> member.inputSize(member.input(), 0) < 0)
                && (trunk == null || trunk.inputSize(trunk.input(), 0) < 0);
    }

    boolean hasMaps() {
        return ofTrunk.containsKey(GraphOutput.Kind.MAP) || ofMembers.containsKey(GraphOutput.Kind.MAP);
    }

    /**
     * Returns a prediction for each frame.
     *
     * @param fast in fast mode, the ensemble with the thresholds of the scan's make; null runs every member
     */
    List<Prediction> predict(List<GreyImage> frames, @Nullable BiomarkerModel fast, Cancellation cancellation) {
        try (Tensor pictures = PictureTensors.of(model.input(), frames)) {
            if (trunk == null) {
                return byFrame(Map.of(), runMembers(pictures, frames.size(), fast, cancellation));
            }
            String shared = trunk.outputOrFirst("shared");
            Set<String> wanted = new HashSet<>(ofTrunk.values());
            wanted.add(shared);
            try (Outputs result = trunk.run(Map.of(trunk.input(), pictures), wanted, cancellation)) {
                return byFrame(
                        read(trunk, result, ofTrunk, frames.size()),
                        runMembers(trunk.tensor(result, shared), frames.size(), fast, cancellation));
            }
        }
    }

    private List<Map<GraphOutput.Kind, Values>> runMembers(
            Tensor input, int frames, @Nullable BiomarkerModel fast, Cancellation cancellation) {
        Function<OnnxGraph, Map<GraphOutput.Kind, Values>> run = member -> {
            Map<GraphOutput.Kind, String> names = new EnumMap<>(GraphOutput.Kind.class);
            names.put(GraphOutput.Kind.BSCAN, member.outputOrFirst(OnnxGraph.LOGITS));
            names.putAll(ofMembers);
            try (Outputs result = member.run(Map.of(member.input(), input), Set.copyOf(names.values()), cancellation)) {
                return read(member, result, names, frames);
            }
        };
        if (fast == null) {
            return sharesMembers
                    ? SharedWork.map(members, run)
                    : members.stream().map(run).toList();
        }
        List<Map<GraphOutput.Kind, Values>> soFar = new ArrayList<>();
        do {
            soFar.add(run.apply(members.get(soFar.size())));
        } while (soFar.size() < members.size()
                && !IntStream.range(0, frames).allMatch(frame -> EarlyExit.isSettled(fast, logits(soFar, frame))));
        return soFar;
    }

    private Map<GraphOutput.Kind, Values> read(
            OnnxGraph graph, Outputs result, Map<GraphOutput.Kind, String> names, int frames) {
        Map<GraphOutput.Kind, Values> values = new EnumMap<>(GraphOutput.Kind.class);
        names.forEach((kind, name) -> values.put(
                kind,
                graph.values(result, name, kind.axes(), frames, model.outputs().size())));
        return values;
    }

    private List<Prediction> byFrame(Map<GraphOutput.Kind, Values> shared, List<Map<GraphOutput.Kind, Values>> ran) {
        Values columns = mean(ran, GraphOutput.Kind.COLUMNS);
        Values maps = shared.isEmpty() ? mean(ran, GraphOutput.Kind.MAP) : shared.get(GraphOutput.Kind.MAP);
        return IntStream.range(0, each(ran, GraphOutput.Kind.BSCAN).get(0).size(0))
                .mapToObj(frame -> new Prediction(
                        logits(ran, frame),
                        columns == null ? null : columns.at(frame),
                        maps == null ? null : maps.at(frame)))
                .toList();
    }

    private @Nullable Values mean(List<Map<GraphOutput.Kind, Values>> ran, GraphOutput.Kind kind) {
        List<Values> all = each(ran, kind);
        if (all.stream()
                .anyMatch(values -> !Arrays.equals(values.shape(), all.get(0).shape()))) {
            throw members.get(0).contradiction("gives " + ofMembers.get(kind) + " of another size than another member");
        }
        return all.isEmpty() ? null : Values.mean(all);
    }

    private static List<float[]> logits(List<Map<GraphOutput.Kind, Values>> ran, int frame) {
        return each(ran, GraphOutput.Kind.BSCAN).stream()
                .map(values -> values.at(frame).numbers())
                .toList();
    }

    private static List<Values> each(List<Map<GraphOutput.Kind, Values>> ran, GraphOutput.Kind kind) {
        return ran.stream()
                .flatMap(outputs -> Stream.ofNullable(outputs.get(kind)))
                .toList();
    }

    private boolean allGive(String output) {
        return members.stream().allMatch(member -> member.hasOutput(output));
    }
}
