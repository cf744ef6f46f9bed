package org.octgrader.train.biomarkers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Evidence;
import org.octgrader.bundle.Make;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.labels.ImageKey;
import org.octgrader.scan.BScan;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.Places;

class RefittedThresholdsTest {
    private static final Evidence GOOD = new Evidence(200, 0.9);
    private static final Evidence SPARSE = new Evidence(12, 0.9);
    private static final BScan SCAN =
            SyntheticRetina.of(1).volume(1, 64, 64).bScans().get(0);

    private final List<Example> examples = new ArrayList<>();
    private final List<BScanGrade> grades = new ArrayList<>();

    @Test
    void whereEveryDiseasedScanHasCystsTheGateIsNeitherClosedNorOpened() {
        add(35, 1, 0, 0.95);
        add(5, 1, 0, 0.1);
        add(40, 0, 1, 0.6);

        assertThat(refit(GOOD).outputs().get(0)).satisfies(cysts -> {
            assertThat(cysts.evidence()).isEqualTo(GOOD);
            assertThat(cysts.threshold()).isBetween(0.61, 0.94);
        });
        assertThat(refit(SPARSE).outputs().get(0).isAssessed()).isFalse();
        assertThat(refit(GOOD).summary().get(0)).contains("still assessed", "10 more patients with another disease");
    }

    @Test
    void enoughPatientsOpenAGateThatTrainingLeftClosed() {
        add(30, 1, 0, 0.95);
        add(10, 0, 0, 0.6);

        assertThat(refit(SPARSE).outputs().get(0).evidence()).isEqualTo(new Evidence(30, 1.0));
    }

    @Test
    void anOutputThatCannotTellItsLesionFromOthersIsSwitchedOff() {
        add(15, 1, 0, 0.95);
        add(15, 0, 0, 0.95);
        add(100, 0, 1, 0.05);

        assertThat(refit(GOOD).outputs().get(0).rule().withheld().orElseThrow()).contains("kappa of 0.00");
        assertThat(refit(GOOD).summary().get(0)).contains("FAILED");
    }

    @Test
    void withNoNegativesNothingChanges() {
        add(40, 1, 0, 0.3);

        assertThat(refit(GOOD).outputs().get(0)).isEqualTo(cysts(GOOD));
    }

    private void add(int patients, float cysts, float healthy, double probability) {
        for (int i = 0; i < patients; i++) {
            int patient = examples.size();
            List<Float> labels = List.of(cysts, healthy);
            ImageKey key = new ImageKey(patient + ".png", OptionalInt.empty(), OptionalInt.empty());
            examples.add(new Example(
                    key,
                    SCAN,
                    labels,
                    Places.of(List.of("IRC", "HEALTHY"), labels, List.of()),
                    patient,
                    patient % 5,
                    null,
                    Make.UNKNOWN));
            grades.add(new BScanGrade(
                    Map.of(Biomarker.IRC, Finding.of(probability, 0.5), Biomarker.HEALTHY, Finding.of(0.5, 0.5)),
                    Optional.empty(),
                    OptionalDouble.empty()));
        }
    }

    private RefittedThresholds refit(Evidence earlier) {
        return new RefittedThresholds(
                List.of(cysts(earlier), BiomarkerModel.Output.of(Biomarker.HEALTHY, 0.5)), examples, grades);
    }

    private static BiomarkerModel.Output cysts(Evidence evidence) {
        return new BiomarkerModel.Output(Biomarker.IRC, 0.48, 0.3, evidence, 0.5);
    }
}
