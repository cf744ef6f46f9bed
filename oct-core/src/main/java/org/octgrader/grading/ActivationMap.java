package org.octgrader.grading;

import org.octgrader.scan.GreyImage;

/**
 * Where in a B-scan a model saw one lesion. It keeps only the model's few cells, and is drawn on request. It is coarse
 * and approximate, and no segmentation. Thread-safe.
 */
@FunctionalInterface
public interface ActivationMap {
    /** Returns a new picture of the stored B-scan's size, in which 255 is a probability of 1 on every B-scan. */
    GreyImage draw();
}
