package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.grading.ActivationMaps;
import org.octgrader.grading.Biomarker;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;

class OverlayTest {
    private static final BScan SCAN = BScan.of(GreyImage.adopt(3, 1, new byte[] {100, 100, 100}));
    private static final ActivationMaps MAPS =
            new ActivationMaps(Map.of(Biomarker.SRF, GreyImage.adopt(3, 1, new byte[] {70, 120, (byte) 255})));

    @Test
    void leavesFaintEvidenceGreyAndTurnsFromYellowToRed(@TempDir Path folder) throws IOException {
        Path file = Overlay.of(SCAN, MAPS, Biomarker.SRF).write(folder.resolve("map.png"));
        BufferedImage picture = ImageIO.read(file.toFile());
        assertThat(new Color(picture.getRGB(0, 0))).isEqualTo(new Color(100, 100, 100));
        assertThat(new Color(picture.getRGB(1, 0))).isEqualTo(new Color(136, 114, 77));
        assertThat(new Color(picture.getRGB(2, 0))).isEqualTo(new Color(173, 53, 53));
    }

    @Test
    void refusesAMissingMapAndAnotherScans() {
        assertThatThrownBy(() -> Overlay.of(SCAN, MAPS, Biomarker.GA)).hasMessageContaining("no map of GA");
        BScan other = BScan.of(GreyImage.adopt(1, 3, new byte[3]));
        assertThatThrownBy(() -> Overlay.of(other, MAPS, Biomarker.SRF)).hasMessageContaining("not those of");
    }
}
