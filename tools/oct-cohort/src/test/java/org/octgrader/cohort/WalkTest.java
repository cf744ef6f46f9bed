package org.octgrader.cohort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.octgrader.cohort.Archives.volume;
import static org.octgrader.scan.Laterality.OD;
import static org.octgrader.scan.Laterality.OS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.octgrader.errors.InputException;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.scan.OctVolume;

class WalkTest extends ArchiveFixture {
    @Test
    void findsEveryKindOfScanAndCountsTheRest() throws IOException {
        OctVolume volume = volume('E', "MRN-1", OD, "2020-01-01");
        archive.e2e("both.e2e", volume, volume('N', "MRN-1", OS, "2020-01-01"));
        archive.write("a/b/c/deep.VOL", VolFiles.write(volume));
        archive.write("a/topcon.fda", TopconFile.fda(volume).toArray());
        archive.write("dicom/1", DicomBuilder.of(volume).toArray(DicomBuilder.EXPLICIT));
        archive.write("dicom/2", DicomBuilder.of(volume).toArray(DicomBuilder.EXPLICIT));
        archive.pictures("stack", 'W');
        Path xml = HeyexXmlFiles.write(Files.createDirectory(archive.root.resolve("heyex")), volume);
        archive.write("stack/Thumbs.db", new byte[9]);
        archive.write("notes.txt", new byte[9]);
        archive.write("a/._topcon.fda", new byte[9]);
        archive.e2e(".snapshot/old.e2e", 'N');

        CohortSummary summary = archive.run(archive.named());

        assertThat(archive.rows("volumes", "image", "series", "bscans"))
                .containsExactlyInAnyOrder(
                        "both.e2e|0|5",
                        "both.e2e|1|5",
                        "a/b/c/deep.VOL|0|5",
                        "a/topcon.fda|0|5",
                        "dicom/1|0|5",
                        "dicom/2|0|5",
                        "stack|0|5",
                        "heyex/" + xml.getFileName() + "|0|5");
        assertThat(archive.rows("bscans", "image", "series", "bscan"))
                .hasSize(40)
                .doesNotHaveDuplicates();
        assertThat(summary.failures()).isZero();
        assertThat(summary.unrelatedFiles()).isEqualTo(3);
    }

    @Test
    void aBadFileIsARowAndTheRunGoesOn() throws IOException {
        archive.e2e("good.e2e", 'N');
        archive.write("empty.fda", new byte[0]);
        archive.write("text.png", "no picture".getBytes(UTF_8));
        Files.createSymbolicLink(archive.root.resolve("broken.e2e"), Path.of("gone"));
        archive.pictures("cut", 'N');
        Path picture = archive.root.resolve("cut/Oakeshott-N2.png");
        Files.write(picture, Arrays.copyOf(Files.readAllBytes(picture), 200));

        assertThat(archive.run(archive.named()).scans()).isOne();
        assertThat(archive.rows("failures", "image", "problem"))
                .hasSize(4)
                .contains("empty.fda|is empty", "broken.e2e|does not exist")
                .anyMatch(row -> row.startsWith("cut|file 3 of 5 "));
    }

    @Test
    void picturesThatAreNoVolumeAreGradedApartAndSayWhy() throws IOException {
        archive.pictures("mixed", 'N');
        archive.pictures("mixed", 'E');

        archive.run(archive.cohort());

        assertThat(archive.rows("volumes", "bscans", "warnings"))
                .hasSize(10)
                .allMatch(row -> row.startsWith("1|Graded alone: its folder is not one volume"))
                .noneMatch(row -> row.contains("Oakeshott"));
    }

    @Test
    void eachKeepsPicturesApart() throws IOException {
        archive.pictures("stack", 'N');

        assertThat(archive.run(archive.cohort().each(true)).scans()).isEqualTo(5);
    }

    @Test
    void linksNeitherLoopNorRepeatAScan() throws IOException {
        Path scan = archive.e2e("a/scan.e2e", 'N');
        Path outside = Files.createDirectory(folder.resolve("outside"));
        Files.copy(scan, outside.resolve("other.e2e"));
        Files.createSymbolicLink(outside.resolve("loop"), outside);
        Files.createSymbolicLink(archive.root.resolve("more"), outside);
        Files.createSymbolicLink(archive.root.resolve("alias"), scan.getParent());
        Files.createSymbolicLink(archive.root.resolve("alias.e2e"), scan);
        Files.createSymbolicLink(archive.root.resolve("a/up"), folder);

        archive.run(archive.named());

        assertThat(archive.rows("volumes", "image")).containsExactly("a/scan.e2e", "more/other.e2e");
    }

    @Test
    void anArchiveThatHasGoneLeavesTheOldOutputs() throws IOException {
        Path scan = archive.e2e("scan.e2e", 'N');
        archive.run(archive.cohort());
        Files.delete(scan);

        assertThatThrownBy(() -> archive.run(archive.cohort()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("holds no scan");
        assertThat(archive.rows("volumes", "stage")).containsExactly("NORMAL");
    }

    @Test
    void resultsInsideTheArchiveAreNoPartOfItAndHideNoScan() throws IOException {
        Path scan = archive.e2e("a/scan.e2e", 'N');
        Cohort inside = Cohort.of(archive.root, archive.root.resolve("results")).keyFile(folder.resolve("key"));
        archive.run(inside);

        assertThat(archive.run(inside).unrelatedFiles()).isZero();
        assertThatThrownBy(() -> archive.run(Cohort.of(archive.root, scan.getParent())))
                .hasMessageContaining("part of the archive");
    }

    @Test
    void replacesNoFileThatItDidNotWrite() throws IOException {
        archive.e2e("scan.e2e", 'N');
        Path own = Files.writeString(Files.createDirectory(archive.out).resolve("index.html"), "mine");

        assertThatThrownBy(() -> archive.run(archive.cohort())).hasMessageContaining("would be replaced");
        assertThatThrownBy(() -> archive.run(
                        Cohort.of(archive.root, folder.resolve("new")).keyFile(own)))
                .hasMessageContaining("is not a key file");
        assertThat(own).hasContent("mine");
    }
}
