package org.octgrader.grading;

import java.util.Optional;

/**
 * How a model's probabilities for one label became calls. Immutable.
 *
 * @param label what the model looked for
 * @param threshold the probability from which it is present
 * @param withheld why it is not assessed although the model has an output for it, where that is so
 */
public record LabelRule(Label label, double threshold, Optional<String> withheld) {}
