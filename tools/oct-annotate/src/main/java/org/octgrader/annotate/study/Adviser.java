package org.octgrader.annotate.study;

import java.util.function.Function;
import org.octgrader.grading.BScanGrade;
import org.octgrader.scan.BScan;

/**
 * A model's help for one run of the server. Immutable.
 *
 * @param model grades one B-scan, on any thread
 * @param modelId changes when the model does
 * @param suggests whether graders see the model's calls
 * @param ranks whether the B-scans of which the model is least sure are dealt first
 */
public record Adviser(Function<BScan, BScanGrade> model, String modelId, boolean suggests, boolean ranks) {
    /** No help. */
    public static final Adviser NONE = new Adviser(
            scan -> {
                throw new IllegalStateException("No model was given");
            },
            "none",
            false,
            false);
}
