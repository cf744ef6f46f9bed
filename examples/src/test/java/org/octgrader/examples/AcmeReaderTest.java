package org.octgrader.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.OctFiles;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;

class AcmeReaderTest {
    private final OctVolume drawn = SyntheticRetina.of(1).volume(2);
    private final byte[] file = AcmeFiles.ofLeftEye(drawn);

    @Test
    void theBufferComesOutUprightInDisplayLevels() {
        OctVolume volume = OctFiles.read(file, "scan.acme");
        assertThat(volume.bScans().stream().map(BScan::image))
                .isEqualTo(drawn.bScans().stream().map(BScan::image).toList());
        assertThat(volume.laterality()).contains(Laterality.OS);
        assertThat(volume.spacing().bScan().millimetres()).hasValue(6);
    }

    @Test
    void aShortFileIsNamed() {
        assertThatThrownBy(() -> OctFiles.read(Arrays.copyOf(file, file.length - 1), "scan.acme"))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageStartingWith("scan.acme: is cut short");
    }
}
