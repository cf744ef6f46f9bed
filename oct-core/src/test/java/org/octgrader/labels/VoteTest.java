package org.octgrader.labels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class VoteTest {
    @Test
    void aTieIsPresent() {
        Vote vote = Vote.of(List.of(row(1), row(0)), "SRF");

        assertThat(vote.majority()).hasValue(1);
        assertThat(vote.isTie()).isTrue();
        assertThat(Vote.of(List.of(row(1), row(0), row(0)), "SRF").majority()).hasValue(0);
    }

    @Test
    void possibleAndCannotGradeAbstain() {
        LabelRow cannotGrade = row(0, Map.of("gradable", "false"));

        assertThat(Vote.of(List.of(row(1), row(0.5), cannotGrade, cannotGrade), "SRF"))
                .isEqualTo(new Vote(1, 0, 1));
        assertThat(Vote.of(List.of(row(0.5), cannotGrade), "SRF").majority()).hasValue(0.5);
        assertThat(Vote.of(List.of(cannotGrade), "SRF").majority()).isEmpty();
        assertThat(Vote.of(List.of(row(1)), "IRF").isPresent()).isFalse();
    }

    private static LabelRow row(double value) {
        return row(value, Map.of());
    }

    private static LabelRow row(double value, Map<String, String> notes) {
        ImageKey key = new ImageKey("a.png", OptionalInt.empty(), OptionalInt.empty());
        return new LabelRow(
                2, key, Optional.empty(), OptionalInt.empty(), Optional.empty(), Map.of("SRF", value), notes);
    }
}
