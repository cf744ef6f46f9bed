package org.octgrader.synthetic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.octgrader.errors.MissingInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.result.Grader;
import org.octgrader.staging.Stage;
import org.octgrader.staging.Staging;

/** This module has no models and no native code, which is what a caller's own tests want. */
class MadeUpGradingsTest {
    @ParameterizedTest
    @EnumSource
    void theRulesGiveEachStageThatIsAskedFor(Stage stage) {
        Staging staging = MadeUpGradings.staged(stage).staging();
        assertThat(staging.stage()).isEqualTo(stage);
        assertThat(staging.confident()).isEqualTo(stage != Stage.INDETERMINATE && stage != Stage.UNGRADABLE);
        assertThat(MadeUpGradings.doubtful(stage).staging())
                .extracting(Staging::stage, Staging::confident)
                .containsExactly(stage, false);
    }

    @Test
    void aLambdaStandsInForTheGrader() {
        Grader grader = volume -> MadeUpGradings.showing(Biomarker.SRF);
        assertThat(grader.gradeAsync(SyntheticRetina.of(1).volume(1))
                        .join()
                        .biomarkers()
                        .bScansWith(Biomarker.SRF))
                .contains(List.of(10, 11, 12, 13, 14));
        assertThat(grader.readAndGrade(() -> {
                    throw new MissingInputException("scan", "does not exist", "Check the path");
                }))
                .isCompletedExceptionally();
    }
}
