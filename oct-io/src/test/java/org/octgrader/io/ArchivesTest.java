package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.io.testing.ZipFiles;
import org.octgrader.scan.OctVolume;

/** ZIP archives, DICOM media and streams. */
class ArchivesTest {
    private static final byte[] DICOM = Format.DICOM.write();

    @TempDir
    Path folder;

    private static byte[] png(int index) {
        return TestScans.encode(TestScans.buffered(Scans.IMAGES.get(index)), "png");
    }

    private void save(String path, byte[] content) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.write(folder.resolve(path), content);
    }

    @Test
    void aZippedHeyexExportIsTheExportAndDoesNotDisturbItsFolder() throws IOException {
        HeyexXmlFiles.write(folder, Scans.VOLUME);
        byte[] zip = ZipFiles.of(folder);
        save("export.zip", zip);

        assertThat(OctFiles.read(new ByteArrayInputStream(zip), "upload"))
                .usingRecursiveComparison()
                .withEqualsForType(Double::equals, Double.class)
                .isEqualTo(OctFiles.read(folder));
    }

    @Test
    void everyScanOfAZipIsASeries() {
        List<OctVolume> volumes = OctFiles.readAll(
                ZipFiles.of(Map.of(
                        "a.vol", Format.VOL.write(),
                        "b.e2e", Format.E2E.write(),
                        "../pictures\\10.png", png(1),
                        "../pictures\\9.png", png(0),
                        "__MACOSX/pictures/1.png", new byte[9],
                        "study/series/IM1", DICOM,
                        "notes.txt", new byte[9])),
                "scans.zip");

        assertThat(volumes)
                .map(TestScans::images)
                .containsExactly(Scans.IMAGES, Scans.IMAGES, Scans.IMAGES.subList(0, 2), Scans.IMAGES);
    }

    @Test
    void anErrorNamesNoEntry() {
        assertThatThrownBy(() -> Scans.open(ZipFiles.of(Map.of("Surname/Surname.e2e", new byte[0]))))
                .hasMessageStartingWith("scan, folder 1 of 1, file 1 of 1: is empty");
    }

    @Test
    void namesWhatIsWrongWithAZip() {
        byte[] zip = ZipFiles.of(Map.of("a", DICOM));
        int directory = new String(zip, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
        Map<String, byte[]> byCause = Map.of(
                "cut short", Arrays.copyOf(zip, directory),
                "damaged", Packer.of(zip).at(directory + 16).i32(1).toArray(),
                "password", Packer.of(zip).at(directory + 8).u16(9).toArray(),
                "method 14", Packer.of(zip).at(directory + 10).u16(14).toArray(),
                "MB of memory", Packer.of(zip).at(directory + 24).i32(-2).toArray(),
                "50000 entries",
                        Packer.of(zip)
                                .at(zip.length)
                                .text("PK\1\2".repeat(50_000))
                                .toArray(),
                "inside another", ZipFiles.of(Map.of("inner.zip", zip)),
                "holds no scan", ZipFiles.of(Map.of("notes.txt", new byte[9])));

        byCause.forEach((cause, bytes) -> assertThatThrownBy(() -> Scans.open(bytes))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause));
    }

    @Test
    void anOfficeDocumentIsNoScanOfItsFolder() throws IOException {
        save("a.zip", Format.ZIP.write());
        save("labels.xlsx", ZipFiles.of(Map.of("sheet.xml", new byte[9])));

        assertThat(OctFiles.scanFiles(folder)).containsExactly(folder.resolve("a.zip"));
    }

    @Test
    void opensMediaByItsIndexAndSaysWhenAFileIsMissing() throws IOException {
        save("pt0/st0/im0", DICOM);
        save("logo.png", png(0));
        save("DICOMDIR", DicomBuilder.index("PT0\\ST0\\IM0"));
        assertThat(List.of(
                        OctFiles.read(folder),
                        OctFiles.read(folder.resolve("DICOMDIR")),
                        Scans.read(ZipFiles.of(folder))))
                .allMatch(volume -> TestScans.images(volume).equals(Scans.IMAGES)
                        && volume.warnings().isEmpty());

        save("DICOMDIR", DicomBuilder.index("PT0\\ST0\\IM0", "PT0\\ST0\\IM1"));
        assertThat(OctFiles.read(folder).doubts()).singleElement().asString().contains("does not exist");
    }

    @Test
    void anIndexCannotPointOutOfItsFolder() throws IOException {
        save("OTHER", DICOM);
        save("media/DICOMDIR", DicomBuilder.index("..\\OTHER"));

        assertThatThrownBy(() -> OctFiles.read(folder.resolve("media"))).isInstanceOf(MissingInputException.class);
    }

    @Test
    void opensNestedDicomUnlessThatWouldPassOverOtherScans() throws IOException {
        save("patient/study/series/1", DICOM);
        assertThat(TestScans.images(OctFiles.read(folder))).isEqualTo(Scans.IMAGES);

        save("patient/other/a.vol", Format.VOL.write());
        assertThatThrownBy(() -> OctFiles.read(folder)).hasMessageContaining("Name the folder that holds the files");
    }

    @Test
    void aStreamThatBreaksOffIsNoScan() throws IOException {
        InputStream closed = InputStream.nullInputStream();
        closed.close();

        assertThatThrownBy(() -> OctFiles.open(closed, "upload")).hasMessageStartingWith("upload: broke off");
    }
}
