package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.Device;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;

/** Needs a GPU, and fails without one. */
@Tag("gpu")
class CudaParityTest {
    /** The sizes are less than a batch, and whole batches with a remainder. */
    @ParameterizedTest
    @ValueSource(ints = {1, 49})
    void theGpuGivesWhatTheProcessorDoesInFloat(int bScans) {
        OctVolume volume =
                SyntheticRetina.of(1, Biomarker.DRUSEN, Biomarker.SRF).volume(bScans);
        Grading expected = grade(volume, Device.cpu());
        Grading actual = grade(volume, Device.cuda(0));

        assertThat(actual.provenance().device()).isEqualTo("cuda:0");
        assertThat(probabilities(actual)).containsExactly(probabilities(expected), within(1e-3));
        assertThat(actual.staging().stage()).isEqualTo(expected.staging().stage());
        expected.staging()
                .findings()
                .forEach((name, finding) -> assertThat(
                                actual.staging().findings().get(name).runs().mean())
                        .isCloseTo(finding.runs().mean(), within(1e-3)));
    }

    private static Grading grade(OctVolume volume, Device device) {
        try (OctGrader grader =
                OctGrader.builder().device(device).precision(Precision.FLOAT).build()) {
            return grader.grade(volume);
        }
    }

    private static double[] probabilities(Grading grading) {
        return grading.biomarkers().bScans().stream()
                .flatMap(bScan -> Biomarker.ALL.stream().map(bScan::finding))
                .mapToDouble(finding -> finding.rawProbability().orElseThrow())
                .toArray();
    }
}
