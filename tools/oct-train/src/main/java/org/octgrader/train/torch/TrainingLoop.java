package org.octgrader.train.torch;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.train.plan.Progress;
import org.octgrader.train.plan.Schedule;

/**
 * Runs the steps of one phase of training, with checkpoints and progress. Every step draws from its own seed, so a run
 * that was stopped and resumed ends with the same weights as one that was not.
 *
 * @param checkpoints the folder for checkpoints
 * @param fingerprint names the data and settings, so that only the same run resumes from a checkpoint
 */
@SuppressWarnings("try") // A scope acts by being open.
public record TrainingLoop(Path checkpoints, String fingerprint, long seed, Consumer<Progress> listener) {
    private static final Duration CHECKPOINT_INTERVAL = Duration.ofMinutes(2);

    /** Returns a loop whose checkpoints also depend on these values, each of which must print the same on every run. */
    public TrainingLoop dependingOn(Object... values) {
        byte[] text = (fingerprint + Arrays.toString(values)).getBytes(StandardCharsets.UTF_8);
        return new TrainingLoop(
                checkpoints, UUID.nameUUIDFromBytes(text).toString().substring(0, 13), seed, listener);
    }

    /** One batch of learning. */
    public interface Step {
        /** Returns the loss. */
        double take(SplittableRandom random, double learningRate);
    }

    public void run(String phase, List<Learner> learners, Schedule schedule, int examples, Step step) {
        int steps = schedule.steps(examples);
        Checkpoint checkpoint = new Checkpoint(
                checkpoints.resolve(phase.replace(' ', '-') + "-"
                        + dependingOn(schedule, seed).fingerprint() + ".pt"),
                learners);
        int resumedAt = checkpoint.restore();
        long started = System.nanoTime();
        long saved = started;
        double meanLoss = 0;
        for (int done = resumedAt + 1; done <= steps; done++) {
            SplittableRandom random =
                    new SplittableRandom(new SplittableRandom(seed + phase.hashCode()).nextLong() + done);
            try (PointerScope scope = new PointerScope()) {
                torch.manual_seed(random.nextLong());
                double loss = step.take(random, schedule.learningRateAt((done - 0.5) / steps));
                meanLoss += (loss - meanLoss) / Math.min(done - resumedAt, 50);
            }
            long now = System.nanoTime();
            Duration left = Duration.ofNanos((now - started) / (done - resumedAt) * (steps - done));
            listener.accept(new Progress(phase, done, steps, meanLoss, left));
            boolean interrupted = Thread.interrupted();
            if (interrupted || done == steps || now - saved > CHECKPOINT_INTERVAL.toNanos()) {
                checkpoint.save(done);
                saved = now;
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
                throw new CancellationException("Training was interrupted; the same call resumes it");
            }
        }
    }
}
