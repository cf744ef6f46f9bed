package org.octgrader.train.plan;

/** The networks that can be trained on B-scans. */
public enum Architecture {
    /** The stem of ResNet-18 and one block of each of its first three stages: 1.2 million weights. */
    RESNET18_SLIM,
    /** ResNet-18 without its fourth stage: 2.8 million weights, and feature maps a sixteenth of the input's size. */
    RESNET18_CUT,
    /** ResNet-18 whose fourth stage is dilated instead of strided. */
    RESNET18_DILATED,
    /** ResNet-50 as published. */
    RESNET50,
    /** ResNet-50 whose fourth stage is dilated instead of strided. */
    RESNET50_DILATED,
    /** The dilated residual network DRN-D-54. Its starting weights must come from a file. */
    DRN_D_54
}
