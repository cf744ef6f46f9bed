package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.Distance;
import org.octgrader.scan.OctVolume;

class HeyexXmlTest {
    @TempDir
    Path root;

    private Path export(OctVolume... volumes) throws IOException {
        return HeyexXmlFiles.write(Files.createDirectories(root.resolve("export")), volumes);
    }

    private Path edited(UnaryOperator<String> edit) throws IOException {
        Path file = export(Scans.VOLUME);
        return Files.writeString(
                file, edit.apply(Files.readString(file, StandardCharsets.ISO_8859_1)), StandardCharsets.ISO_8859_1);
    }

    @Test
    void keepsSeriesApartInDocumentOrderWithAnAccentedNameAndTheDateOfTheStudy() throws IOException {
        Path file = export(Scans.VOLUME, OctVolume.of(Scans.VOLUME.bScans().subList(0, 1)));

        List<OctVolume> volumes = OctFiles.readAll(file);

        assertThat(TestScans.images(volumes.get(0))).isEqualTo(Scans.IMAGES);
        assertThat(volumes.get(0).details().patient())
                .isEqualTo(Scans.VOLUME.details().patient());
        assertThat(volumes.get(0).acquisitionTime()).isEqualTo(Scans.VOLUME.acquisitionTime());
        assertThat(volumes.get(1).laterality()).isEmpty();
        assertThat(volumes.get(1).spacing().bScan()).isEqualTo(Distance.UNKNOWN);
        assertThat(OctFiles.scanFiles(file.getParent())).containsExactly(file);
    }

    @Test
    void findsAPictureInAnyCaseAndReportsOneThatIsMissing() throws IOException {
        assertThat(OctFiles.read(edited(xml -> xml.replace(".tif", ".TIF"))).bScans())
                .hasSize(5);
        assertThatThrownBy(() -> OctFiles.read(edited(xml -> xml.replace("0270D.tif", "gone.tif"))))
                .isInstanceOf(MissingInputException.class)
                .hasMessageContaining("a picture that is not in its folder")
                .hasMessageNotContaining("gone");
    }

    @Test
    void noPathOrLinkLeavesTheFolder() throws IOException {
        Path outside = Files.write(
                root.resolve("outside.tif"), TestScans.encode(TestScans.buffered(Scans.IMAGES.get(0)), "tiff"));
        Files.createSymbolicLink(export(Scans.VOLUME).resolveSibling("link.tif"), outside);

        for (String address : List.of("../outside.tif", "..\\outside.tif", outside.toString(), "..", "link.tif")) {
            Path file = edited(xml -> xml.replace("file:///C:\\export\\0270F.tif", address));
            assertThatThrownBy(() -> OctFiles.read(file)).isInstanceOf(MissingInputException.class);
        }
    }

    @Test
    void refusesEntitiesAndDeepNesting() throws IOException {
        Path entity = Files.writeString(root.resolve("entity.txt"), "text");
        String doctype = "<!DOCTYPE HEDX [<!ENTITY id SYSTEM '" + entity.toUri() + "'>]>";

        assertThatThrownBy(() -> OctFiles.read(edited(xml -> doctype + xml.replace("id-4711", "&id;"))))
                .hasMessageContaining("DOCTYPE");
        assertThatThrownBy(() ->
                        OctFiles.read(edited(xml -> xml.replace("id-4711", "<a>".repeat(9000) + "</a>".repeat(9000)))))
                .isInstanceOf(MalformedInputException.class);
    }
}
