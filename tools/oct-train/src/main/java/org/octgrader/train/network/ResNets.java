package org.octgrader.train.network;

import java.util.ArrayList;
import java.util.List;

/** Builds residual networks (He et al. 2016) and dilated ones (Yu et al. 2017). */
public final class ResNets {
    private static final int BOTTLENECK_EXPANSION = 4;

    private final List<List<Block>> stages = new ArrayList<>();
    private int channels;

    private ResNets(int inputChannels) {
        channels = inputChannels;
    }

    /** Returns ResNet-18, -34 or -50. A dilated one keeps the third stage's resolution in its fourth. */
    public static Network resNet(int depth, int dimensions, int inputChannels, boolean dilated) {
        int[] blocks = switch (depth) {
            case 18 -> new int[] {2, 2, 2, 2};
            case 34, 50 -> new int[] {3, 4, 6, 3};
            default -> throw new IllegalArgumentException("A ResNet has depth 18, 34 or 50, not " + depth);
        };
        boolean bottleneck = depth == 50;
        ResNets net = new ResNets(inputChannels);
        net.stages.add(List.of(net.plain("conv1", "bn1", 64, 7, 2, 1), new Block.MaxPool()));
        net.residualStage(blocks[0], 64, 1, 1, bottleneck);
        net.residualStage(blocks[1], 128, 2, 1, bottleneck);
        net.residualStage(blocks[2], 256, 2, 1, bottleneck);
        net.residualStage(blocks[3], 512, dilated ? 1 : 2, dilated ? 2 : 1, bottleneck);
        return new Network(dimensions, List.copyOf(net.stages));
    }

    /** Returns the stem of ResNet-18 and the first block of each of its first three stages. */
    public static Network firstBlocksOfResNet18(int inputChannels) {
        return new Network(
                2,
                resNet(18, 2, inputChannels, false).before(4).stages().stream()
                        .map(stage -> stage.get(0) instanceof Block.Residual ? stage.subList(0, 1) : stage)
                        .toList());
    }

    /** Returns DRN-D-54, whose feature maps are an eighth of the input's size. */
    public static Network drnD54(int inputChannels) {
        ResNets net = new ResNets(inputChannels);
        net.plainStage(16, 7, 1, 1);
        net.plainStage(16, 3, 1, 1);
        net.plainStage(32, 3, 2, 1);
        net.residualStage(3, 64, 2, 1, true);
        net.residualStage(4, 128, 2, 1, true);
        net.residualStage(6, 256, 1, 2, true);
        net.residualStage(3, 512, 1, 4, true);
        net.plainStage(512, 3, 1, 2);
        net.plainStage(512, 3, 1, 1);
        return new Network(2, List.copyOf(net.stages));
    }

    private void plainStage(int width, int kernel, int stride, int dilation) {
        String name = "layer" + stages.size();
        stages.add(List.of(plain(name + ".0", name + ".1", width, kernel, stride, dilation)));
    }

    private Block plain(String name, String norm, int width, int kernel, int stride, int dilation) {
        Convolution convolution = new Convolution(name, norm, channels, width, kernel, stride, dilation, true);
        channels = width;
        return new Block.Plain(convolution);
    }

    private void residualStage(int blocks, int width, int stride, int dilation, boolean bottleneck) {
        List<Block> stage = new ArrayList<>();
        for (int i = 0; i < blocks; i++) {
            stage.add(residual("layer" + stages.size() + "." + i, width, i == 0 ? stride : 1, dilation, bottleneck));
        }
        stages.add(List.copyOf(stage));
    }

    private Block residual(String name, int width, int stride, int dilation, boolean bottleneck) {
        int inputs = channels;
        channels = bottleneck ? width * BOTTLENECK_EXPANSION : width;
        List<Convolution> path = bottleneck
                ? List.of(
                        new Convolution(name + ".conv1", name + ".bn1", inputs, width, 1, 1, 1, true),
                        new Convolution(name + ".conv2", name + ".bn2", width, width, 3, stride, dilation, true),
                        new Convolution(name + ".conv3", name + ".bn3", width, channels, 1, 1, 1, false))
                : List.of(
                        new Convolution(name + ".conv1", name + ".bn1", inputs, width, 3, stride, dilation, true),
                        new Convolution(name + ".conv2", name + ".bn2", width, width, 3, 1, dilation, false));
        Convolution projection = stride == 1 && inputs == channels
                ? null
                : new Convolution(
                        name + ".downsample.0", name + ".downsample.1", inputs, channels, 1, stride, 1, false);
        return new Block.Residual(name, path, projection);
    }
}
