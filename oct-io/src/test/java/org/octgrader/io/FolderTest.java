package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.GreyImage;

class FolderTest {
    private static final List<GreyImage> PAGES = TestScans.images(TestScans.volume(3, 16, 12));

    @TempDir
    Path folder;

    private void save(String name, GreyImage image) throws IOException {
        Files.write(folder.resolve(name), TestScans.encode(TestScans.buffered(image), "png"));
    }

    @Test
    void stacksPicturesInNaturalOrderAndPassesOverOtherFiles() throws IOException {
        save("scan10.png", PAGES.get(2));
        save("Scan2.PNG", PAGES.get(1));
        save("scan001", PAGES.get(0));
        save(".hidden.png", PAGES.get(0));
        for (String clutter : List.of("Thumbs.db", "._scan2.png", "notes.txt")) {
            Files.writeString(folder.resolve(clutter), "clutter");
        }
        Files.createDirectory(folder.resolve("more.png"));

        assertThat(TestScans.images(OctFiles.read(folder))).isEqualTo(PAGES);
        assertThat(OctFiles.scanFiles(folder))
                .map(file -> file.getFileName().toString())
                .containsExactly("scan001", "Scan2.PNG", "scan10.png");
        assertThat(OctFiles.isScan(folder.resolve("scan001"))).isTrue();
        assertThat(OctFiles.isScan(folder.resolve("notes.txt"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"v7_8_x2 v7_9_x2 v7_10_x2, 0", "000 002 004, 0", "1 2 4, 1", "c1 a1 b1, 1", "a b 3, 1"})
    void doubtsPicturesWhoseNamesDoNotCountThem(String names, int doubts) throws IOException {
        for (String name : names.split(" ", -1)) {
            save(name + ".png", PAGES.get(0));
        }
        assertThat(OctFiles.read(folder).doubts()).hasSize(doubts);
    }

    @Test
    void refusesMixedSizes() throws IOException {
        save("1.png", PAGES.get(0));
        save("2.png", GreyImage.adopt(2, 2, new byte[4]));

        assertThatThrownBy(() -> OctFiles.read(folder))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContainingAll("(1.png) is 16 x 12", "(2.png) is 2 x 2", "--each");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100})
    void namesADamagedPicture(int length) throws IOException {
        save("1.png", PAGES.get(0));
        Files.write(folder.resolve("2.png"), Arrays.copyOf(Files.readAllBytes(folder.resolve("1.png")), length));

        assertThatThrownBy(() -> OctFiles.read(folder))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining("2.png");
    }

    @Test
    void anErrorGivesThePositionOfAFileWhoseNameCouldBeAPatients() throws IOException {
        save("4711.png", PAGES.get(0));
        save("Surname.png", GreyImage.adopt(2, 2, new byte[4]));
        assertThatThrownBy(() -> OctFiles.read(folder))
                .hasMessageContaining("file 1 of 2 is 16 x 12 and file 2 of 2 is 2 x 2");

        Files.write(folder.resolve("Surname.png"), new byte[0]);
        assertThatThrownBy(() -> OctFiles.read(folder)).hasMessageStartingWith(folder + ", file 2 of 2: is empty");
    }

    @Test
    void saysWhenThereIsNothingToRead() {
        assertThatThrownBy(() -> OctFiles.read(folder))
                .isInstanceOf(MissingInputException.class)
                .hasMessageContaining("no scan");
        assertThatThrownBy(() -> OctFiles.read(folder.resolve("gone.e2e")))
                .isInstanceOf(MissingInputException.class)
                .hasMessageContaining("gone.e2e: does not exist");
    }
}
