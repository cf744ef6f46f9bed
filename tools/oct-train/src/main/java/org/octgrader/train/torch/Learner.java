package org.octgrader.train.torch;

import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.AdamW;
import org.bytedeco.pytorch.AdamWOptions;
import org.bytedeco.pytorch.InputArchive;
import org.bytedeco.pytorch.Optimizer;
import org.bytedeco.pytorch.OutputArchive;
import org.bytedeco.pytorch.SGD;
import org.bytedeco.pytorch.SGDOptions;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.octgrader.train.plan.Schedule;

/** A model's weights and the state of its optimiser. Closing frees the optimiser only. Not thread-safe. */
@SuppressWarnings("try") // A scope acts by being open.
public final class Learner implements AutoCloseable {
    private static final double SGD_MOMENTUM = 0.9;

    private final Parameters parameters;
    private final Optimizer optimiser;

    public Learner(Parameters parameters, Schedule schedule) {
        this.parameters = parameters;
        try (PointerScope scope = new PointerScope()) {
            TensorVector weights = new TensorVector(parameters.trainable().toArray(Tensor[]::new));
            if (schedule.optimiser() == Schedule.Optimiser.SGD) {
                SGDOptions options = new SGDOptions(schedule.learningRate());
                options.momentum().put(SGD_MOMENTUM);
                options.weight_decay().put(schedule.weightDecay());
                optimiser = new SGD(weights, options).retainReference();
            } else {
                AdamWOptions options = new AdamWOptions(schedule.learningRate());
                options.weight_decay().put(schedule.weightDecay());
                optimiser = new AdamW(weights, options).retainReference();
            }
        }
    }

    /** Takes one step down a loss, and returns the loss. */
    public double descend(Tensor loss, double learningRate) {
        double value = loss.item_double();
        if (!Double.isFinite(value)) {
            throw new IllegalStateException("Training diverged: the loss is " + value + ". Lower the learning rate.");
        }
        optimiser.param_groups().get(0).options().set_lr(learningRate);
        loss.backward();
        optimiser.step();
        optimiser.zero_grad();
        return value;
    }

    void save(OutputArchive archive) {
        parameters.save(archive);
        optimiser.save(archive);
    }

    void load(InputArchive archive) {
        parameters.load(archive);
        optimiser.load(archive);
    }

    @Override
    public void close() {
        optimiser.releaseReference();
    }
}
