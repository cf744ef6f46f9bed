package org.octgrader.io.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.testing.TiffFiles;

class LzwStripsTest {
    @Property(seed = "51", tries = 60, shrinking = ShrinkingMode.OFF)
    void givesThePixelsThatTheJdkEncoded(@ForAll long seed, @ForAll boolean rgb, @ForAll boolean predictor)
            throws IOException {
        Random random = new Random(seed);
        // Wide enough to fill the table; few levels give long strings; colour may start in any row, or in none.
        BufferedImage image = new BufferedImage(
                1 + random.nextInt(1500),
                1 + random.nextInt(24),
                rgb ? BufferedImage.TYPE_3BYTE_BGR : BufferedImage.TYPE_BYTE_GRAY);
        int levels = 1 << random.nextInt(9);
        int firstColoured = random.nextInt(2 * image.getHeight());
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int grey = 255 - random.nextInt(levels);
                image.getRaster().setPixel(x, y, new int[] {grey, grey, y >= firstColoured ? x & 0xFF : grey});
            }
        }
        ScanSource file = ScanSource.of(TiffFiles.lzw(image, predictor), "picture");

        Channels decoded = LzwStrips.decode(
                        file, new TiffDirectories(file).directories().get(0))
                .orElseThrow();

        assertThat(decoded.toPhotograph()).isEqualTo(Channels.of(file, image).toPhotograph());
    }

    @Property(seed = "52", tries = 300)
    void refusesAStripOfRandomCodes(@ForAll long seed) {
        byte[] strip = new byte[200 + Lzw.SLACK];
        new Random(seed).nextBytes(strip);

        assertThat(new Lzw(5000).decode(strip, 200, 5000)).isFalse();
    }
}
