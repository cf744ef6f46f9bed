package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TiffFiles;
import org.octgrader.testing.SharedFiles;

/** The picture tests again, with the TIFF reader that is preferred where a host has it. The slow profile adds it. */
@Tag("slow")
class ImageIoExtTest extends PictureFilesTest {
    @BeforeAll
    static void requireTheReader() {
        List<String> readers = new ArrayList<>();
        ImageIO.getImageReadersByFormatName("tiff")
                .forEachRemaining(reader -> readers.add(reader.getClass().getName()));
        SharedFiles.skipUnless(
                readers.stream().anyMatch(name -> name.startsWith("it.geosolutions.")),
                "needs ImageIO-ext: mvn verify -Pslow");
    }

    @Test
    void itIsTheReaderThatRuns() {
        // The value at 54 is the compression.
        byte[] file = TiffFiles.write(Scans.IMAGES.subList(0, 1), false, 1, 1);

        assertThatThrownBy(() -> Scans.read(Packer.of(file).at(54).u16(99).toArray()))
                .hasStackTraceContaining("it.geosolutions.");
    }

    @ParameterizedTest
    @EnumSource(names = {"TIFF", "BIG_TIFF"})
    void aCorruptFileIsReadOrRefused(Format format) {
        byte[] sound = format.write();
        assertThat(Scans.images(sound)).isEqualTo(Scans.IMAGES);
        for (int seed = 0; seed < 300; seed++) {
            byte[] damaged = DamageTest.corrupt(sound, seed);
            DamageTest.outcome(() -> Scans.open(damaged));
        }
    }
}
