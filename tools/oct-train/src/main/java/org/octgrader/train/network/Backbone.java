package org.octgrader.train.network;

import org.jspecify.annotations.Nullable;
import org.octgrader.train.plan.Architecture;

/**
 * What an {@link Architecture} stands for.
 *
 * @param sharedStages how many of its first stages the models of a cross-validation may share
 * @param hubName its ImageNet weights at huggingface.co, where there are some
 */
public record Backbone(
        Network network, int sharedStages, @Nullable String hubName) {
    private static final String RESNET18 = "timm/resnet18.a1_in1k";
    private static final String RESNET50 = "timm/resnet50.a1_in1k";

    public static Backbone of(Architecture architecture, int channels) {
        return switch (architecture) {
            case RESNET18_SLIM -> new Backbone(ResNets.firstBlocksOfResNet18(channels), 2, RESNET18);
            case RESNET18_CUT ->
                new Backbone(ResNets.resNet(18, 2, channels, false).before(4), 3, RESNET18);
            case RESNET18_DILATED -> new Backbone(ResNets.resNet(18, 2, channels, true), 3, RESNET18);
            case RESNET50 -> new Backbone(ResNets.resNet(50, 2, channels, false), 3, RESNET50);
            case RESNET50_DILATED -> new Backbone(ResNets.resNet(50, 2, channels, true), 3, RESNET50);
            case DRN_D_54 -> new Backbone(ResNets.drnD54(channels), 5, null);
        };
    }
}
