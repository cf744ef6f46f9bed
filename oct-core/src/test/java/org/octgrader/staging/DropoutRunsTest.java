package org.octgrader.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.octgrader.testing.Gradings;

class DropoutRunsTest {
    @Test
    void confidentRunsOnOppositeSidesHaveAHighMarginAndAreNotConfident() {
        VolumeFinding finding = Gradings.finding(0.99, 0.01);
        assertThat(finding.runs().margin()).isCloseTo(0.98, within(1e-12));
        assertThat(finding.runs().marginOfMean()).isCloseTo(0, within(1e-12));
        assertThat(finding.runsDisagree()).isTrue();
        assertThat(finding.isConfident()).isFalse();
    }

    @Property(seed = "2", tries = 200)
    void theTwoMarginsDifferOnlyWhereTheRunsDisagree(
            @ForAll @Size(min = 1, max = 10) List<@DoubleRange(min = 0, max = 1) Double> probabilities) {
        DropoutRuns runs = new DropoutRuns(probabilities);
        double slack = runs.disagree(0.5) ? 1 : 1e-12;
        assertThat(runs.margin() - runs.marginOfMean()).isBetween(-1e-12, slack);
    }
}
