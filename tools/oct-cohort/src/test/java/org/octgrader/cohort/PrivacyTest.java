package org.octgrader.cohort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.octgrader.cohort.Archives.volume;
import static org.octgrader.scan.Laterality.OD;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.cohort.privacy.KeyFile;
import org.octgrader.cohort.report.RetinaPicture;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;

class PrivacyTest extends ArchiveFixture {
    private static final String MARKUP = "=1+1<!--<script><img src=x>";

    @Test
    void aLastRowWithNoLineEndIsKeptIfItIsWhole(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("key.csv");
        try (KeyFile key = KeyFile.open(file)) {
            key.add(List.of(key.pseudonyms().file("scan.vol")));
        }
        String whole = Files.readString(file);
        KeyFile.open(Files.writeString(file, whole.strip())).close();
        assertThat(Files.readString(file)).isEqualTo(whole);

        KeyFile.open(Files.writeString(file, whole.replace(".vol\n", ""))).close();
        assertThat(Files.readString(file)).doesNotContain("scan");
    }

    @Test
    void aReviewPictureLeavesOutTextBesideATiltedRetina() {
        GreyImage level = SyntheticRetina.of(1).bScan().image();
        IntBinaryOperator tilted =
                (x, y) -> level.get(x, Math.max(0, Math.min(level.height() - 1, y + 100 - x * 2 / 5)));
        // In the top right corner of the rows that the retina crosses.
        GreyImage captioned = Pictures.draw(
                level.width(),
                level.height(),
                (x, y) -> x > 400 && y > 110 && y < 125 && x % 8 < 2 ? 255 : tilted.applyAsInt(x, y));
        RetinaPicture shown = RetinaPicture.of(captioned, Region.of(captioned));
        assertThat(shown.retina().top()).as("the retina's highest row").isLessThan(125);
        assertThat(new Region(401, 111, 100, 14).cut(shown.image()).toArray()).containsOnly(0);
    }

    @Test
    void noOutputHoldsANameAndTheKeyFileHoldsThemAll() throws IOException {
        archive.e2e("Oakeshott/1.e2e", volume('w', "MRN-4711", OD, "2020-01-01"));
        archive.write("Oakeshott, \"M\".fda", new byte[3]);
        archive.pictures("Oakeshott/mixed", 'N');
        archive.pictures("Oakeshott/mixed", 'E');
        Path xml = HeyexXmlFiles.write(
                Files.createDirectory(archive.root.resolve("x")), volume('N', "MRN-4711", OD, "2020-01-01"));
        Files.writeString(xml, Files.readString(xml).replace("</ExamURL>", "O'Oakeshott.tif</ExamURL>"));

        CohortSummary summary = archive.run(archive.cohort());

        assertThat(archive.rows("failures", "problem")).hasSize(2).anyMatch(row -> row.contains("refers to a picture"));
        for (Path file : archive.outputs("")) {
            assertThat(archive.out.relativize(file) + Files.readString(file, ISO_8859_1) + summary)
                    .as(file.toString())
                    .doesNotContain("Oakeshott", "MRN-4711", "1938-05-06", folder.toString());
        }
        Path key = folder.resolve("out.key.csv");
        String patient = archive.rows("eyes", "patient").get(0);
        assertThat(Files.readAllLines(key))
                .contains(patient + ",MRN-4711", archive.rows("review", "image").get(0) + ",Oakeshott/1.e2e");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
                .isEqualTo("rw-------");
    }

    @Test
    void pseudonymsFollowTheKeyAndNotThePlace() throws IOException {
        archive.e2e("a.e2e", 'N');
        archive.run(archive.cohort());
        Archives same = new Archives(folder.resolve("same"));
        Archives other = new Archives(folder.resolve("other"));
        same.e2e("a.e2e", 'N');
        other.e2e("a.e2e", 'N');
        Path key = archive.cohort().keyFile();
        String table = Files.readString(key);

        same.run(same.cohort().keyFile(key));
        other.run(other.cohort());

        assertThat(same.rows("volumes", "image", "patient")).isEqualTo(archive.rows("volumes", "image", "patient"));
        assertThat(key).hasContent(table);
        assertThat(other.rows("volumes", "image")).isNotEqualTo(archive.rows("volumes", "image"));
        assertThat(other.rows("volumes", "patient")).isNotEqualTo(archive.rows("volumes", "patient"));
        assertThatThrownBy(() -> other.run(other.cohort().keyFile(key))).hasMessageContaining("is not the key of");
        Files.delete(key);
        assertThatThrownBy(() -> archive.run(archive.cohort())).hasMessageContaining("Name their key file");
    }

    @Test
    void aTornRowOfTheLookUpTableIsWrittenAgain() throws IOException {
        archive.e2e("a.e2e", 'N');
        archive.write("unreadable.fda", new byte[0]);
        archive.run(archive.cohort());
        Path key = archive.cohort().keyFile();
        List<String> whole = Files.readAllLines(key);
        String torn = whole.stream()
                .filter(row -> row.contains("unreadable"))
                .findFirst()
                .orElseThrow();
        Files.writeString(key, Files.readString(key).replace(torn + "\n", "") + torn.substring(0, 26));

        archive.run(archive.cohort());

        assertThat(Files.readAllLines(key)).containsExactlyInAnyOrderElementsOf(whole);
    }

    @Test
    void textFromFilesStaysText() throws IOException {
        archive.e2e(MARKUP + ".e2e", volume('w', "@SUM(A1)", OD, "2020-01-01"));
        archive.write("-" + MARKUP + ".fda", new byte[0]);
        archive.run(archive.cohort());

        archive.run(archive.named());

        assertThat(archive.calls).hasValue(0);
        for (String table : List.of("volumes", "bscans", "failures", "review")) {
            assertThat(archive.rows(table, "image"))
                    .isNotEmpty()
                    .allMatch(cell -> cell.startsWith("'") && cell.contains(MARKUP));
        }
        assertThat(archive.rows("eyes", "patient")).containsExactly("'@SUM(A1)");
        assertThat(archive.cohort().keyFile()).content().contains(",'@SUM(A1)");
        assertThat(archive.out.resolve("index.html"))
                .content()
                .doesNotContain("<img", "<!--")
                .contains("\\u003cimg");
    }
}
