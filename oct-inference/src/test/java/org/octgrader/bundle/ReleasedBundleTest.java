package org.octgrader.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Framing;
import org.octgrader.resampling.ModelInput;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Vendor;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.SharedFiles;

/**
 * The first release wrote this bundle: {@code oct bundle create} on three tiny graphs with seeded weights, and then
 * {@code oct train calibrate} on drawn B-scans. The expected grades are those that the same release gave.
 */
class ReleasedBundleTest {
    private static final Bundle BUNDLE = Bundle.open(SharedFiles.projectRoot()
            .resolve("oct-inference/src/test/resources/org/octgrader/bundle/format-1-calibrated.zip"));

    @Test
    void everythingInItIsFound() {
        ModelInput input =
                new ModelInput(8, 8, null, Framing.WHOLE, Filter.ANTIALIASED_BILINEAR, List.of(0.25), List.of(0.25));
        BiomarkerModel ensemble = new BiomarkerModel(
                input,
                null,
                List.of(new Graph("member-0.onnx", null), new Graph("member-1.onnx", null)),
                List.of(),
                List.of(
                        new BiomarkerModel.Output(Biomarker.SRF, 0.61, null, new Evidence(35, 0.5185185185185185), 0.4),
                        BiomarkerModel.Output.of(Biomarker.DRUSEN, 0.3),
                        new BiomarkerModel.Output(Biomarker.GA, 0.5, null, new Evidence(12, 0.7), null)),
                "none; calibrated on the labels of the table's graders",
                null);
        StagerModel.Classifier fluid = new StagerModel.Classifier(
                StageFinding.MNV, new Graph("fluid.onnx", null), 0.5, 0.6, new Evidence(35, 0.9));
        StagerModel stager =
                new StagerModel(StagerModel.Kind.BIOMARKER_LOGITS, null, null, List.of(fluid), 0.25, 2, 128, "none");
        List<Float> logits =
                List.of(0.86862886f, -0.830011f, 1.5964389f, 1.3514397f, 1.5250664f, 0.85251117f, 3.5197015f);

        assertThat(BUNDLE.manifest())
                .isEqualTo(new Manifest(
                        "tiny-calibrated",
                        "seeded weights, for tests",
                        List.of(Make.of(Vendor.HEIDELBERG)),
                        ensemble,
                        stager,
                        Map.of("float", logits)));
        assertThat(BUNDLE.digest()).isEqualTo("322c0499b8c35dc4c731248b58ee2485de3ef9e5b5e2f5a2d1e25831dba5b6cb");
        assertThat(BUNDLE.file(Bundle.MODEL_CARD))
                .asString(StandardCharsets.UTF_8)
                .startsWith("# Calibration of tiny");
    }

    @ParameterizedTest
    @EnumSource(names = {"HEIDELBERG", "ZEISS"})
    void itGradesAsItDidWithOneSetOfThresholdsForEveryMake(Vendor vendor) {
        OctVolume eye = SyntheticRetina.of(7, Biomarker.SRF).volume(25, 256, 256);

        try (OctGrader grader = OctGrader.builder().bundle(BUNDLE).build()) {
            Grading result =
                    grader.grade(eye.toBuilder(eye.bScans()).vendor(vendor).build());

            assertThat(result.biomarkers().rule(Biomarker.SRF).orElseThrow().threshold())
                    .isEqualTo(0.61);
            assertThat(result.biomarkers()
                            .bScans()
                            .get(12)
                            .finding(Biomarker.SRF)
                            .probability()
                            .orElseThrow())
                    .isCloseTo(0.642190, within(1e-4));
            assertThat(result.biomarkers().count(Biomarker.SRF)).hasValue(25);
            assertThat(result.staging()
                            .finding(StageFinding.MNV)
                            .orElseThrow()
                            .runs()
                            .mean())
                    .isCloseTo(0.983870, within(1e-4));
            assertThat(result.staging().stage()).isEqualTo(Stage.FLUID_CAUSE_UNKNOWN);
            assertThat(result.warnings().contains("The bundle was not trained on ZEISS scans"))
                    .isEqualTo(vendor == Vendor.ZEISS);
        }
    }
}
