package org.octgrader.annotate;

import java.util.function.Function;
import org.octgrader.annotate.study.Adviser;
import org.octgrader.grading.BScanGrade;
import org.octgrader.scan.BScan;

/**
 * How a model helps the graders of a training set. Grades made with either kind of help are marked, and left out of
 * agreement. Immutable.
 *
 * @param model grades one B-scan; it is called from several threads, and not after the server has closed
 * @param modelId changes when the model does, so that B-scans are ranked anew; a bundle's digest will do
 * @param suggestions whether graders see the model's calls
 * @param leastCertainFirst whether the B-scans of which the model is least sure are dealt first
 */
public record Assistance(
        Function<BScan, BScanGrade> model, String modelId, boolean suggestions, boolean leastCertainFirst) {
    /** No help: the default. */
    public static final Assistance NONE = new Assistance(Adviser.NONE.model(), Adviser.NONE.modelId(), false, false);

    Adviser adviser() {
        return new Adviser(model, modelId, suggestions, leastCertainFirst);
    }
}
