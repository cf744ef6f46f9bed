package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.io.DicomExport;
import org.octgrader.io.DicomReport;
import org.octgrader.io.OctFiles;
import org.octgrader.io.Results;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.ExportCase;
import org.octgrader.io.testing.TestScans;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.GridCentre;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.Quantity;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Gradings;
import org.octgrader.testing.Orthanc;
import org.octgrader.testing.Programs;

/** What the commands write, as judged by dicom3tools, DCMTK and Orthanc. */
@Tag("slow")
class HospitalToolsTest {
    private static final OctVolume DRAWN =
            SyntheticRetina.of(3, Biomarker.DRUSEN, Biomarker.SRF).volume(19);
    private static final String STUDY = "2.25.18";
    private static final String INSTANCE = "2.25.18.1.1";

    // PS3.3 C.8.17.7 requires three concatenation attributes, as 0, 1 and 1, in every tomography object. dciodvfy
    // demands
    // them for that reason, and rejects them by its general rule, so no such object can be free of these three errors.
    private static final Pattern CONTRADICTION = Pattern.compile(
            "Error - Attribute present when condition unsatisfied .*<(ConcatenationFrameOffsetNumber|InConcatenationNumber)>"
                    + " Module=<MultiFrameFunctionalGroupsCommon>"
                    + "|Error - Cannot be less than or equal to one .*<InConcatenationTotalNumber>");

    @TempDir
    Path folder;

    private static void oct(Object... arguments) {
        Run run = Run.oct(arguments);
        assertThat(run.status()).as(run.err()).isZero();
    }

    private static List<String> errors(Path file, String kind) throws Exception {
        List<String> lines = Programs.output("dciodvfy", file).lines().toList();
        assertThat(lines).contains(kind);
        return lines.stream().filter(line -> line.contains("Error")).toList();
    }

    private static void assertValidExport(Path export) throws Exception {
        assertThat(errors(export.resolve("volume.dcm"), "OphthalmicTomographyImage"))
                .allMatch(CONTRADICTION.asMatchPredicate());
        if (Files.exists(export.resolve("localizer.dcm"))) {
            assertThat(errors(export.resolve("localizer.dcm"), "OphthalmicPhotography8BitImage"))
                    .isEmpty();
            assertThat(Programs.output("dcentvfy", export.resolve("volume.dcm"), export.resolve("localizer.dcm")))
                    .doesNotContain("Error");
        }
    }

    /** Checks a report, and returns it as dsrdump prints it. */
    private static String validReport(Path file) throws Exception {
        assertThat(errors(file, "ComprehensiveSR")).isEmpty();
        String dump = Programs.output("dsrdump", "+Pl", "+Pc", "+Pu", file);
        assertThat(dump)
                .doesNotContainPattern("(?m)^[EF]: ")
                .contains("Comprehensive SR Document", "For research only");
        return dump;
    }

    /** Returns a file as a scanner's gateway might send it: in Latin-1, with a middle name and an order. */
    private Path source() throws IOException {
        return Files.write(
                folder.resolve("scan.dcm"),
                DicomBuilder.of(ExportCase.RASTER.of(DRAWN))
                        .text(0x00080005, "CS", "ISO_IR 100")
                        .text(0x00080018, "UI", INSTANCE)
                        .text(0x00080020, "DA", "20210314")
                        .text(0x00080050, "SH", "A-18")
                        .text(0x00080070, "LO", "A make that no bundle knows")
                        .text(0x00100010, "PN", "Müller^Zoë^Anna")
                        .text(0x0020000D, "UI", STUDY)
                        .toArray(DicomBuilder.EXPLICIT));
    }

    @ParameterizedTest
    @EnumSource
    void dciodvfyAcceptsEveryKindOfExport(ExportCase kind) throws Exception {
        OctVolume volume = kind.of(TestScans.volume(5, 51, 43));
        DicomExport.of(volume).writeTo(folder.resolve("anonymous"));
        DicomExport.identified(volume).writeTo(folder.resolve("identified"));

        assertValidExport(folder.resolve("anonymous"));
        assertValidExport(folder.resolve("identified"));
    }

    @Test
    void dciodvfyAlsoDemandsTheAttributesThatItRejects() throws Exception {
        DicomExport.of(TestScans.volume(2, 8, 8)).writeTo(folder);
        Path file = folder.resolve("volume.dcm");
        Programs.output("dcmodify", "-e", "(0020,9228)", "-e", "(0020,9162)", "-e", "(0020,9163)", file);

        assertThat(errors(file, "OphthalmicTomographyImage"))
                .hasSize(3)
                .allMatch(error -> error.matches(".*Missing attribute Type 1.*Concatenation.*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dicom", "nifti"})
    void anExportGetsTheSameGrade(String format) throws Exception {
        Path vendorFile = Files.write(folder.resolve("scan.e2e"), E2eFile.write(ExportCase.RASTER.of(DRAWN)));
        Path export = folder.resolve("export");
        oct("export", vendorFile, "--format", format, "--out", export);

        List<Grading> gradings = Run.oct("grade", vendorFile, export, "--json", "-")
                .out()
                .lines()
                .map(line -> Results.fromJson(line).grading())
                .toList();

        assertThat(TestScans.images(OctFiles.read(export))).isEqualTo(TestScans.images(OctFiles.read(vendorFile)));
        assertThat(OctFiles.read(export).spacing())
                .isEqualTo(OctFiles.read(vendorFile).spacing());
        assertThat(gradings).hasSize(2);
        assertThat(gradings.get(0).biomarkers().gradableCount()).isEqualTo(19);
        assertThat(gradings.get(1)).isEqualTo(gradings.get(0));
    }

    @Test
    void aReportSaysWhatTheResultSays() throws Exception {
        Run run = Run.oct("grade", source(), "--dicom", folder, "--json", "-");
        Grading grading = Results.fromJson(run.out()).grading();

        String dump = validReport(folder.resolve("scan.dcm.sr.dcm"));

        assertThat(dump)
                .contains(
                        "(stage." + grading.staging().stage() + ",",
                        grading.provenance().bundleDigest(),
                        INSTANCE,
                        "\"Left\"")
                .containsPattern("\\(stage,.*\\n.*\"Confident\"\\)=.*"
                        + (grading.staging().confident() ? "Yes" : "No"));
        assertThat(grading.staging().doubts())
                .isNotEmpty()
                .allSatisfy(doubt -> assertThat(dump).contains("notice." + doubt.code()));
        assertThat(grading.biomarkers().labels())
                .isNotEmpty()
                .allSatisfy(label -> assertThat(dump)
                        .containsPattern("\\(label\\." + label.name() + ",.*=.*"
                                + grading.biomarkers()
                                        .bScansWith(label)
                                        .map(found -> found.isEmpty() ? "Absent" : "Present")
                                        .orElse("Not Evaluated")));
    }

    @Test
    void measureAddsItsFiguresAndReplacesNoEarlierReport() throws Exception {
        oct("grade", source(), "--dicom", folder);
        Run run = Run.oct("measure", source(), "--dicom", folder, "--json", "-");
        double centre = new ObjectMapper()
                .readTree(run.out())
                .at("/etdrs/thickness_um/C0")
                .asDouble();

        String dump = validReport(folder.resolve("scan.dcm-2.sr.dcm"));

        assertThat(centre).isGreaterThan(100);
        assertThat(Double.parseDouble(dump.replaceFirst("(?s).*57109-1[^=]*=\"([\\d.]+).*", "$1")))
                .isCloseTo(centre, within(0.11));
        assertThat(dump).contains("(stage.", INSTANCE);
        assertThat(validReport(folder.resolve("scan.dcm.sr.dcm"))).doesNotContain("57109-1");
    }

    @Test
    void aReportKeepsWarningsAndFiguresThatWereNotMeasured() throws Exception {
        OctVolume volume = TestScans.volume(5, 8, 8);
        Figures none = Figures.notMeasured("no boundaries", List.of("GA"));
        Figures figures = new Figures(Map.of(EtdrsZone.C0, Quantity.of(271.26, 0.5)), none.drusen(), none.lesions());
        Measurements measurements = new Measurements(
                2,
                Optional.empty(),
                Collections.nCopies(5, Boundaries.none(8)),
                Optional.empty(),
                GridCentre.SCAN,
                figures,
                List.of(),
                List.of());
        Path file = folder.resolve("report.dcm");
        try (OutputStream out = Files.newOutputStream(file)) {
            DicomReport.of(volume.toBuilder(volume.bScans()).series(2).build())
                    .with(Gradings.withFluid())
                    .with(measurements)
                    .write(out);
        }

        assertThat(validReport(file))
                .containsPattern("57109-1.*\"271.3\" \\(um,UCUM")
                .containsPattern("area_GA_mm2.*empty.*\\n.*Not measured: no boundaries")
                .containsPattern("label.GA,.*Not Evaluated")
                .contains("A warning, with a comma")
                .doesNotContain("Surname");
    }

    @Test
    void orthancFilesReportsAndIdentifiedExportsUnderTheStudyOfTheirSource() throws Exception {
        Path source = source();
        oct("grade", source, "--dicom", folder.resolve("graded"));
        oct("export", source, "--format", "dicom", "--patient", "--out", folder.resolve("identified"));
        oct("export", source, "--format", "dicom", "--out", folder.resolve("anonymous"));
        assertValidExport(folder.resolve("identified"));

        try (Orthanc archive = new Orthanc(folder.resolve("orthanc"))) {
            String study = archive.store(source).get("ParentStudy").asText();
            JsonNode report = archive.store(folder.resolve("graded/scan.dcm.sr.dcm"));

            assertThat(report.get("ParentStudy").asText()).isEqualTo(study);
            assertThat(archive.get("/instances/" + report.get("ID").asText() + "/simplified-tags")
                            .toString())
                    .contains(
                            "Müller^Zoë^Anna",
                            "\"AccessionNumber\":\"A-18\"",
                            STUDY,
                            "\"ReferencedSOPInstanceUID\":\"" + INSTANCE);
            // What the archive hands out, report and all, reads as the scan.
            for (String packing : List.of("archive", "media")) {
                assertThat(TestScans.images(
                                OctFiles.read(archive.download("/studies/" + study + "/" + packing), "download")))
                        .isEqualTo(TestScans.images(DRAWN));
            }
            assertThat(archive.store(folder.resolve("identified/volume.dcm"))
                            .get("ParentStudy")
                            .asText())
                    .isEqualTo(study);
            assertThat(archive.store(folder.resolve("anonymous/volume.dcm"))
                            .get("ParentStudy")
                            .asText())
                    .isNotEqualTo(study);
        }
    }

    @Test
    void readsWhatDcmtkCompressesAndItsAdviceOnJpegLsWorks() throws Exception {
        Path source = source();
        Programs.output("dcmcrle", source, folder.resolve("rle.dcm"));
        Programs.output("dcmcjpls", source, folder.resolve("ls.dcm"));
        assertThat(Run.oct("info", folder.resolve("ls.dcm")).err()).contains("JPEG-LS", "dcmdjpls in.dcm out.dcm");
        Programs.output("dcmdjpls", folder.resolve("ls.dcm"), folder.resolve("plain.dcm"));

        for (String name : List.of("rle.dcm", "plain.dcm")) {
            assertThat(TestScans.images(OctFiles.read(folder.resolve(name)))).isEqualTo(TestScans.images(DRAWN));
        }
    }
}
