package org.octgrader.eval.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.octgrader.eval.study.Tables.table;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.errors.InputException;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.labels.LabelTable;

class EvaluationTest {
    private static final StudyOptions QUICK = StudyOptions.DEFAULTS.withBootstrap(0, 1);
    private static final BinaryConfusion BOTH_RIGHT = new BinaryConfusion(1, 0, 0, 1);

    @ParameterizedTest
    @CsvSource({
        "out/p.csv, data/a/1.png, data/b/1.png", // typed in the working directory
        "out/p.csv, ../data/a/1.png, ./../data/b/1.png", // relative to their own table
        "out/p.csv, a/1.png, b/1.png", // spelt as in the grades
        "p.csv, C:\\old\\a\\1.png, C:\\old\\b\\1.png" // from another machine
    })
    void matchesPathsHoweverTheyWereTyped(String source, String first, String second) {
        LabelTable truth = table("data/t.csv", "image,SRF", "a/1.png,1", "b/1.png,0");
        LabelTable predictions = table(source, "image,series,bscan,SRF", second + ",0,0,0.1", first + ",0,0,0.9");

        assertThat(Evaluation.of(predictions, truth, QUICK).label("SRF").confusion())
                .isEqualTo(BOTH_RIGHT);
    }

    @Test
    void doesNotGuessBetweenFilesThatEndAlike() {
        LabelTable truth = table("data/t.csv", "image,SRF", "a/1.png,1", "b/1.png,0", "2.png,1");

        assertThat(warnings(table("p.csv", "image,SRF", "1.png,1", "2.png,1"), truth))
                .containsExactly(
                        "data/t.csv: unmatched, with no prediction or several whose paths fit (2 rows):"
                                + " row 2 a/1.png, row 3 b/1.png",
                        "p.csv: unmatched, with no grades (1 row): row 2 1.png");
        assertThat(warnings(table("p.csv", "image,SRF", "data/a/1.png,1", "other/2.png,1"), truth))
                .contains("p.csv: unmatched, with no grades (1 row): row 3 other/2.png");
        assertThatThrownBy(() -> warnings(table("p.csv", "image,SRF", "c/1.png,1"), truth))
                .hasMessageContaining("no image matches");
    }

    @Test
    void aRowWithoutBScanDoesNotStandForOneOfMany() {
        LabelTable predictions = table("p", "image,series,bscan,SRF", "v,0,0,0", "v,0,1,1", "w,0,0,1", "w,0,1,1");
        LabelTable truth = table("t", "image,bscan,SRF", "v,1,1", "v,0,0", "w,,1");

        assertThat(Evaluation.of(predictions, truth, QUICK).label("SRF").confusion())
                .isEqualTo(BOTH_RIGHT);
        assertThat(warnings(predictions, truth).get(0)).contains("series and bscan", "row 4 w");
    }

    @Test
    void callsFollowThePresentColumnUnlessAThresholdIsSet() {
        LabelTable predictions = table("p", "image,SRF,GA,present", "a,0.3,,IRF SRF", "b,0.6,,");
        LabelTable truth = table("t", "image,SRF,GA", "a,1,1", "b,0,0");

        Evaluation evaluation = Evaluation.of(predictions, truth, QUICK);

        assertThat(evaluation.label("SRF").confusion()).isEqualTo(BOTH_RIGHT);
        assertThat(evaluation.notAssessed()).containsExactly("GA");
        assertThat(Evaluation.of(predictions, truth, QUICK.withThreshold("SRF", 0.6))
                        .label("SRF")
                        .confusion())
                .isEqualTo(new BinaryConfusion(0, 1, 1, 0));
    }

    @Test
    void duplicatesCountOnceOrAreRefused() {
        LabelTable truth = table("t", "image,SRF", "a,1");

        assertThat(warnings(table("p", "image,SRF", "a,0.9", "./a,0.9"), truth))
                .containsExactly("p: duplicates of an earlier row, counted once (1 row): row 3 ./a");
        assertThatThrownBy(() -> warnings(table("p", "image,SRF", "a,0.9", "a,0.2"), truth))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("rows 2 and 3 are duplicates");
    }

    @Test
    void countsCallsByGroupAndScoresTheBenchmark() {
        Evaluation evaluation = Evaluation.of(
                table("p", "image,SRF,kermany_class", "a,0.9,CNV", "b,0.1,DME", "c,0.1,NONE"),
                table("t", "image,class,SRF", "a,CNV,1", "b,cnv,1", "c,NORMAL,0"),
                QUICK);

        assertThat(evaluation.groups())
                .extracting(group -> group.share("SRF").orElseThrow())
                .containsExactly(0.5, 0.0);
        assertThat(evaluation.kermanyBenchmark().orElseThrow().accuracy()).hasValue(2.0 / 3);
    }

    private static List<String> warnings(LabelTable predictions, LabelTable truth) {
        return Evaluation.of(predictions, truth, QUICK).warnings().stream()
                .map(Object::toString)
                .toList();
    }
}
