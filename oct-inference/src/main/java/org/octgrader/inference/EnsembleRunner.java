package org.octgrader.inference;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtSession;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.scan.GreyImage;

/** Runs the shared layers once and then each member. Thread-safe. */
final class EnsembleRunner {
    private static final String MAPS = "maps";

    private final BiomarkerModel model;
    private final @Nullable OnnxGraph trunk;
    private final List<OnnxGraph> members;

    EnsembleRunner(BiomarkerModel model, Sessions sessions) {
        this.model = model;
        trunk = model.trunk() == null ? null : sessions.open(model.trunk());
        members = model.members().stream().map(sessions::open).toList();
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
        int outputs = model.outputs().size();
        return withMemberInput(frames, cancellation, input -> {
            List<List<float[]>> logits = new ArrayList<>();
            frames.forEach(frame -> logits.add(new ArrayList<>()));
            for (OnnxGraph member : members) {
                String output = member.outputOrFirst(OnnxGraph.LOGITS);
                try (OrtSession.Result result =
                        member.run(Map.of(member.input(), input), Set.of(output), cancellation)) {
                    float[] values = member.values(result, output, 2, frames.size(), outputs);
                    for (int frame = 0; frame < frames.size(); frame++) {
                        logits.get(frame).add(Arrays.copyOfRange(values, frame * outputs, (frame + 1) * outputs));
                    }
                }
                if (fast && logits.stream().allMatch(soFar -> EarlyExit.isSettled(model, soFar))) {
                    break;
                }
            }
            return logits;
        });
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
