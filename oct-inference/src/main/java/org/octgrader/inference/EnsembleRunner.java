package org.octgrader.inference;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtSession;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.scan.GreyImage;

/** Runs the shared layers once and then each member. Thread-safe. */
final class EnsembleRunner {
    private static final String MAPS = "maps";

    private final BiomarkerModel model;
    private final @Nullable OnnxGraph trunk;
    private final List<OnnxGraph> members;
    private final Executor workers;

    EnsembleRunner(BiomarkerModel model, Sessions sessions, Executor workers) {
        this.model = model;
        this.workers = workers;
        trunk = model.trunk() == null ? null : sessions.get(model.trunk());
        members = model.members().stream().map(sessions::get).toList();
    }

    boolean takesBatches() {
        return members.stream().allMatch(member -> member.inputSize(member.input(), 0) < 0)
                && (trunk == null || trunk.inputSize(trunk.input(), 0) < 0);
    }

    boolean hasMaps() {
        return members.stream().allMatch(member -> member.hasOutput(MAPS));
    }

    /** Returns, for each frame, the logits of each member that ran. */
    List<List<float[]>> logits(List<GreyImage> frames, boolean fast, Cancellation cancellation) {
        return withMemberInput(frames, cancellation, input -> {
            Function<OnnxGraph, float[]> run = member -> logits(member, input, frames.size(), cancellation);
            if (!fast) {
                return byFrame(SharedWork.map(members, run, workers));
            }
            List<float[]> soFar = new ArrayList<>();
            do {
                soFar.add(run.apply(members.get(soFar.size())));
            } while (soFar.size() < members.size()
                    && !byFrame(soFar).stream().allMatch(logits -> EarlyExit.isSettled(model, logits)));
            return byFrame(soFar);
        });
    }

    private float[] logits(OnnxGraph member, OnnxTensor input, int frames, Cancellation cancellation) {
        String output = member.outputOrFirst(OnnxGraph.LOGITS);
        try (OrtSession.Result result = member.run(Map.of(member.input(), input), Set.of(output), cancellation)) {
            return member.values(result, output, 2, frames, model.outputs().size());
        }
    }

    private List<List<float[]>> byFrame(List<float[]> byMember) {
        int outputs = model.outputs().size();
        return IntStream.range(0, byMember.get(0).length / outputs)
                .mapToObj(frame -> byMember.stream()
                        .map(logits -> Arrays.copyOfRange(logits, frame * outputs, (frame + 1) * outputs))
                        .toList())
                .toList();
    }

    /** Returns each output's map over the frame: the members' sum, from zero or below (0) to its own peak (255). */
    List<GreyImage> maps(GreyImage frame, Cancellation cancellation) {
        int outputs = model.outputs().size();
        return withMemberInput(List.of(frame), cancellation, input -> {
            float[] sums = new float[0];
            long[] shape = {};
            for (OnnxGraph member : members) {
                try (OrtSession.Result result = member.run(Map.of(member.input(), input), Set.of(MAPS), cancellation)) {
                    float[] values = member.values(result, MAPS, 4, 1, outputs);
                    if (sums.length > 0 && sums.length != values.length) {
                        throw member.contradiction("gives maps of another size than the first member");
                    }
                    for (int i = 0; i < sums.length; i++) {
                        values[i] += sums[i];
                    }
                    sums = values;
                    shape = member.tensor(result, MAPS).getInfo().getShape();
                }
            }
            List<GreyImage> maps = new ArrayList<>();
            for (int start = 0; start < sums.length; start += sums.length / outputs) {
                maps.add(scaled(sums, start, (int) shape[3], (int) shape[2]));
            }
            return maps;
        });
    }

    private static GreyImage scaled(float[] values, int start, int width, int height) {
        byte[] levels = new byte[width * height];
        float peak = Float.MIN_NORMAL;
        for (int i = 0; i < levels.length; i++) {
            peak = Math.max(peak, values[start + i]);
        }
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) Math.round(255 * (Math.max(0, values[start + i]) / peak));
        }
        return GreyImage.adopt(width, height, levels);
    }

    private <T> T withMemberInput(List<GreyImage> frames, Cancellation cancellation, Function<OnnxTensor, T> use) {
        try (OnnxTensor pictures = InputTensors.pictures(model.input(), frames)) {
            if (trunk == null) {
                return use.apply(pictures);
            }
            String output = trunk.outputOrFirst("shared");
            try (OrtSession.Result shared = trunk.run(Map.of(trunk.input(), pictures), Set.of(output), cancellation)) {
                return use.apply(trunk.tensor(shared, output));
            }
        }
    }
}
