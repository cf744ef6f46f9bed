package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.ExportCase;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanPath;
import org.octgrader.testing.Gradings;

/** What is written as DICOM or NIfTI reads back as it was. */
class ExportsTest {
    // An odd number of pixels, which DICOM has to pad.
    private static final OctVolume DRAWN = TestScans.volume(5, 51, 43);

    @TempDir
    Path folder;

    private static void assertSameForGrading(OctVolume read, OctVolume written) {
        List<Function<OctVolume, Object>> aspects = List.of(
                TestScans::images,
                OctVolume::spacing,
                OctVolume::laterality,
                OctVolume::pattern,
                OctVolume::vendor,
                OctVolume::lostBScans,
                OctVolume::doubts,
                volume -> volume.details().region(),
                volume -> volume.details().order(),
                volume -> volume.bScans().stream().map(BScan::numberInFile).toList());
        assertThat(aspects).allSatisfy(aspect -> assertThat(aspect.apply(read)).isEqualTo(aspect.apply(written)));
    }

    private static String report(DicomReport report) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        report.with(Gradings.withFluid()).write(bytes);
        return bytes.toString(StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @EnumSource
    void dicomKeepsAllButThePatient(ExportCase kind) throws IOException {
        OctVolume volume = kind.of(DRAWN);
        DicomExport.of(volume).writeTo(folder);

        OctVolume read = OctFiles.read(folder);

        assertSameForGrading(read, volume);
        assertThat(read.localizer()).isEqualTo(volume.localizer());
        assertThat(read.bScans().get(3).path().map(ScanPath::length).orElse(0.0))
                .isCloseTo(volume.bScans().get(3).path().map(ScanPath::length).orElse(0.0), within(1e-3));
        assertThat(read.acquisitionTime()).isEmpty();
        assertThat(read.details().patient()).contains(Patient.withId(""));
    }

    @ParameterizedTest
    @EnumSource
    void niftiKeepsAllButThePatientAndTheLocalizer(ExportCase kind) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        OctImages.writeNifti(kind.of(DRAWN), bytes);

        assertSameForGrading(Scans.read(bytes.toByteArray()), kind.of(DRAWN));
    }

    @Test
    void theStandardAttributesHoldTheGeometryWithoutOurNotes() throws IOException {
        for (ExportCase kind : List.of(ExportCase.RASTER, ExportCase.VERTICAL_RASTER)) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DicomExport.of(kind.of(DRAWN)).writeVolume(bytes);

            OctVolume read = Scans.read(bytes.toString(StandardCharsets.ISO_8859_1)
                    .replace("export notes", "other  thing")
                    .getBytes(StandardCharsets.ISO_8859_1));

            assertThat(read.details().order())
                    .isEqualTo(kind.of(DRAWN).details().order());
            assertThat(read.spacing().bScan().origin()).isEqualTo(Distance.Origin.DERIVED);
            assertThat(Scans.millimetres(read.spacing().bScan())).isCloseTo(1.2, within(1e-6));
            assertThat(Scans.millimetres(read.spacing().aScan())).isCloseTo(6.0 / 51, within(1e-6));
        }
    }

    @Test
    void anIdentifiedExportKeepsThePatientAndTheTime() throws IOException {
        DicomExport.identified(DRAWN).writeTo(folder);

        assertThat(OctFiles.read(folder).details().patient())
                .isEqualTo(DRAWN.details().patient());
        assertThat(OctFiles.read(folder).acquisitionTime()).isEqualTo(DRAWN.acquisitionTime());
    }

    @Test
    void anAnonymousExportOfDicomLeavesItsStudy() throws IOException {
        OctVolume volume = Scans.read(DicomBuilder.of(DRAWN)
                .text(0x0020000D, "UI", "2.25.777.777")
                .text(0x00080050, "SH", "ACC777")
                .toArray(DicomBuilder.EXPLICIT));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DicomExport.of(volume).writeVolume(bytes);

        assertThat(bytes.toString(StandardCharsets.UTF_8))
                .doesNotContain("777.777", "ACC777", "Surname", "id-4711", "19380506", "20210314");
    }

    @Test
    void neverInventsAnEye() {
        assertThatThrownBy(() -> DicomExport.of(OctVolume.of(DRAWN.bScans()))).hasMessageContaining("--eye");
    }

    @Test
    void aReportOnAVendorFileNamesThePatientOnlyOnRequest() throws IOException {
        DicomReport report =
                DicomReport.of(DRAWN.toBuilder(DRAWN.bScans()).series(2).build());

        assertThat(report(report))
                .contains("stage.NEOVASCULAR", "For research only")
                .doesNotContain("Surname", "id-4711", "20210314");
        assertThat(report(report.identified())).contains("Surname^Prénom", "id-4711", "20210314");
        assertThatThrownBy(() -> report(DicomReport.of(DRAWN))).isInstanceOf(IllegalArgumentException.class);
    }
}
