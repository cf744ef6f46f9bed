package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Evidence;
import org.octgrader.bundle.Make;
import org.octgrader.bundle.MakeCalibration;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerCheck;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.notice.NoticeCode;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Vendor;
import org.octgrader.staging.StageFinding;
import org.octgrader.synthetic.SyntheticRetina;

/** Each scan is graded with the thresholds and the evidence of its own make. */
class MakesTest {
    private static final Make TOPCON = Make.of(Vendor.TOPCON);
    private static final OctVolume EYE = SyntheticRetina.of(3).volume(2, 256, 256);
    private static final Map<StageFinding, Evidence> GOOD = Map.of(StageFinding.MNV, new Evidence(30, 0.8));

    private final Bundle embedded = Bundle.embedded();

    @Test
    void aCalibrationChangesTheGradesOfItsOwnMakeAlone() {
        Manifest manifest = calibrated(TOPCON, new StagerCheck(GOOD, 40, 2));

        try (OctGrader grader =
                OctGrader.builder().bundle(embedded.with(manifest, Map.of())).build()) {
            Grading topcon = grader.grade(by(Vendor.TOPCON, null));
            Grading heidelberg = grader.grade(by(Vendor.HEIDELBERG, null));
            Grading zeiss = grader.grade(by(Vendor.ZEISS, null));

            assertThat(topcon.biomarkers().count(Biomarker.SRF)).hasValue(2);
            assertThat(topcon.provenance().calibration()).contains("TOPCON");
            assertThat(topcon.provenance().evidence()).endsWith("; made up");
            assertThat(List.of(heidelberg, zeiss)).allSatisfy(other -> {
                assertThat(other.biomarkers().count(Biomarker.SRF)).hasValue(0);
                assertThat(other.provenance()).isEqualTo(grader.provenance());
            });
            assertThat(List.of(topcon, heidelberg, zeiss))
                    .map(result -> result.staging().doubts().stream()
                            .anyMatch(doubt -> doubt.code() == NoticeCode.UNCHECKED_DEVICE))
                    .containsExactly(false, false, true);
        }
    }

    @Test
    void onlyAPassedCheckVouchesForANewMakeAndOnlyAFailedOneWithdrawsATrainedMake() {
        List<StagerCheck> checks = Arrays.asList(
                new StagerCheck(GOOD, 30, 1),
                null,
                new StagerCheck(GOOD, 29, 0),
                new StagerCheck(Map.of(StageFinding.MNV, new Evidence(29, 1.0)), 100, 0),
                new StagerCheck(GOOD, 39, 2),
                new StagerCheck(Map.of(StageFinding.MNV, new Evidence(10, 0.39)), 100, 0));
        Make trained = Make.of(Vendor.HEIDELBERG);

        assertThat(checks)
                .map(check -> calibrated(TOPCON, check).vouchesFor(TOPCON))
                .containsExactly(true, false, false, false, false, false);
        assertThat(checks)
                .map(check -> calibrated(trained, check).vouchesFor(trained))
                .containsExactly(true, true, true, true, false, false);
        Manifest passed = calibrated(TOPCON, checks.get(0));
        assertThat(passed.withStager(passed.stager()).vouchesFor(TOPCON)).isFalse();
    }

    @Test
    void anUnlistedMakerIsVouchedForByItsModelNameAlone() {
        Manifest base = embedded.manifest();
        List<Make> devices = List.of(Make.parse("OTHER"), Make.parse("OTHER:Acme 3000"), Make.UNKNOWN);
        Manifest manifest = embedded.with(
                        new Manifest("", "", devices, base.biomarkers(), base.stager(), Map.of()), Map.of())
                .manifest();

        assertThat(List.of(
                        by(Vendor.OTHER, "ACME 3000"),
                        by(Vendor.OTHER, "Avanti"),
                        by(Vendor.OTHER, null),
                        by(null, "ACME 3000")))
                .map(scan -> manifest.vouchesFor(Make.of(scan.details())))
                .containsExactly(true, false, false, false);
    }

    /** Its thresholds are so low that every label is present. */
    private Manifest calibrated(Make make, StagerCheck check) {
        List<BiomarkerModel.Output> outputs = embedded.manifest().biomarkers().labels().stream()
                .map(label -> BiomarkerModel.Output.of(label, 1e-12))
                .toList();
        return embedded.manifest().withCalibration("calibrated", new MakeCalibration(make, outputs, "made up", check));
    }

    private static OctVolume by(Vendor vendor, String model) {
        return EYE.toBuilder(EYE.bScans())
                .details(EYE.details().toBuilder().vendor(vendor).device(model).build())
                .build();
    }
}
