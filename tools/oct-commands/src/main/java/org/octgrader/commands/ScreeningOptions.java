package org.octgrader.commands;

import java.io.Serializable;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.octgrader.cohort.scan.Screening;
import picocli.CommandLine.Option;

/** Which results of a cohort count. It can travel to an executor. */
public final class ScreeningOptions implements Serializable {
    private static final long serialVersionUID = 1L;

    @Option(
            names = "--min-quality",
            paramLabel = "INDEX",
            description = "Leave out volumes with a lower median quality index.")
    private @Nullable Double leastQuality;

    @Option(
            names = "--min-margin",
            paramLabel = "M",
            description = "The margin that a late call needs; 0.6 by default.")
    private @Nullable Double leastMargin;

    /** Returns the screening, or throws {@link IllegalArgumentException} for a value out of range. */
    public Screening screening() {
        return new Screening(
                leastMargin == null ? Screening.DEFAULT.policy() : Screening.policyOf(leastMargin),
                leastQuality == null ? OptionalDouble.empty() : OptionalDouble.of(leastQuality));
    }
}
