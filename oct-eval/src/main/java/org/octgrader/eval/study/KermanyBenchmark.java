package org.octgrader.eval.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.octgrader.eval.metrics.MultiClassConfusion;
import org.octgrader.grading.KermanyClass;

/** Scores the {@code kermany_class} column of predictions against the {@code class} column of the grades. */
final class KermanyBenchmark {
    private static final List<String> CLASSES =
            Arrays.stream(KermanyClass.values()).map(KermanyClass::name).toList();

    private KermanyBenchmark() {}

    /** Returns nothing where either column is missing, or holds other classes than the benchmark's. */
    static Optional<MultiClassConfusion> score(List<GradedImage> images, Predictions predictions) {
        List<String> truth = new ArrayList<>();
        List<String> calls = new ArrayList<>();
        for (GradedImage image : images) {
            Optional<String> given = image.note("class");
            Optional<String> called =
                    predictions.row(image).map(row -> row.notes().get("kermany_class"));
            if (given.isPresent() && called.isPresent()) {
                truth.add(className(given.get()));
                calls.add(className(called.get()));
            }
        }
        return !truth.isEmpty() && CLASSES.containsAll(truth) && CLASSES.containsAll(calls)
                ? Optional.of(MultiClassConfusion.of(CLASSES, truth, calls))
                : Optional.empty();
    }

    private static String className(String cell) {
        return cell.equalsIgnoreCase("NORMAL") ? KermanyClass.NONE.name() : cell.toUpperCase(Locale.ROOT);
    }
}
