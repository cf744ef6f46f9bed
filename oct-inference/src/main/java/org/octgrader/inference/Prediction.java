package org.octgrader.inference;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an ensemble gives for one frame.
 *
 * @param logits for each member that ran, the logit of each label
 * @param columns the members' mean logits as [label, column], where the bundle gives them
 * @param maps the members' mean evidence as [label, row, column], where the bundle gives it
 */
record Prediction(
        List<float[]> logits,
        @Nullable Values columns,
        @Nullable Values maps) {}
