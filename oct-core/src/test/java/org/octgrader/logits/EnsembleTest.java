package org.octgrader.logits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.octgrader.grading.Call;
import org.octgrader.grading.Finding;

class EnsembleTest {
    @Test
    void averagesLogitsAndNotProbabilities() {
        double mean = Ensemble.meanLogits(List.of(new float[] {8}, new float[] {-1}, new float[] {-1}))[0];
        // The mean of the three probabilities would be 0.51.
        assertThat(Ensemble.sigmoid(mean)).isCloseTo(0.8807970779778823, within(1e-12));
    }

    @Test
    void refusesMembersOfDifferentSizes() {
        assertThatIllegalArgumentException().isThrownBy(() -> Ensemble.meanLogits(List.of(new float[1], new float[2])));
    }

    @Property(seed = "1", tries = 200)
    void logitUndoesSigmoid(@ForAll @DoubleRange(min = -15, max = 15) double logit) {
        assertThat(Ensemble.logit(Ensemble.sigmoid(logit))).isCloseTo(logit, within(1e-8));
    }

    @Test
    void aFindingIsPresentAtItsThresholdAndNeverNotANumber() {
        assertThat(Finding.of(0.5, 0.5).call()).isEqualTo(Call.PRESENT);
        assertThat(Finding.of(Math.nextDown(0.5), 0.5).call()).isEqualTo(Call.ABSENT);
        assertThatIllegalArgumentException().isThrownBy(() -> Finding.of(Double.NaN, 0.5));
    }

    @Test
    void aWithheldFindingGivesItsProbabilityOnlyOnRequest() {
        Finding finding = Finding.withheld(0.97);
        assertThat(finding.isPresent()).isFalse();
        assertThat(finding.probability()).isEmpty();
        assertThat(finding.rawProbability()).hasValue(0.97);
        assertThat(finding).hasToString("not assessed");
    }
}
