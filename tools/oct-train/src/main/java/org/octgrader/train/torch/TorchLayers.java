package org.octgrader.train.torch;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.train.network.Convolution;
import org.octgrader.train.network.Layers;

/** Computes a network with LibTorch, showing each named activation to an observer. */
record TorchLayers(Parameters parameters, int dimensions, boolean training, BiConsumer<String, Tensor> observer)
        implements Layers<Tensor> {
    @Override
    public Tensor convolve(Tensor input, Convolution layer) {
        Tensor convolved = torch.convolution(
                input,
                parameters.get(layer.name() + ".weight").to(input.scalar_type()),
                new TensorOptional(),
                each(layer.stride()),
                each(layer.padding()),
                each(layer.dilation()),
                false,
                each(0),
                1);
        Tensor output = parameters.normalise(convolved, layer.norm(), training);
        convolved.close();
        return observed(layer.name(), layer.rectified() ? torch.relu_(output) : output);
    }

    @Override
    public Tensor maxPool(Tensor input) {
        return dimensions == 3
                ? torch.max_pool3d(input, each(3), each(2), each(1), each(1), false)
                : torch.max_pool2d(input, each(3), each(2), each(1), each(1), false);
    }

    @Override
    public Tensor addAndRectify(String name, Tensor first, Tensor second) {
        return observed(name, torch.relu_(first.add_(second)));
    }

    private Tensor observed(String name, Tensor activation) {
        observer.accept(name, activation);
        return activation;
    }

    private long[] each(long value) {
        long[] values = new long[dimensions];
        Arrays.fill(values, value);
        return values;
    }
}
