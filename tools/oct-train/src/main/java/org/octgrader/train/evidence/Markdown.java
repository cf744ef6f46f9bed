package org.octgrader.train.evidence;

import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.octgrader.eval.metrics.Estimate;

/** The text of a model card, written a paragraph or a table row at a time. */
public final class Markdown {
    private final StringBuilder text = new StringBuilder();

    public Markdown paragraph(String paragraph) {
        text.append(text.isEmpty() ? "" : "\n").append(paragraph.strip()).append('\n');
        return this;
    }

    public Markdown table(Object... headings) {
        text.append('\n');
        row(headings);
        text.append("|---".repeat(headings.length)).append("|\n");
        return this;
    }

    public Markdown row(Object... cells) {
        text.append(Arrays.stream(cells).map(Markdown::format).collect(Collectors.joining(" | ", "| ", " |\n")));
        return this;
    }

    public static String percent(OptionalDouble share) {
        return share.isPresent() ? String.format(Locale.ROOT, "%.1f%%", 100 * share.getAsDouble()) : "undefined";
    }

    public static String format(Object value) {
        if (value instanceof Estimate estimate) {
            return format(estimate.value())
                    + (estimate.value().isPresent()
                                    && estimate.low().isPresent()
                                    && estimate.high().isPresent()
                            ? " (" + format(estimate.low()) + " to " + format(estimate.high()) + ")"
                            : "");
        }
        if (value instanceof OptionalDouble number) {
            return number.isPresent() ? format(number.getAsDouble()) : "undefined";
        }
        return value instanceof Double number ? String.format(Locale.ROOT, "%.3f", number) : value.toString();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
