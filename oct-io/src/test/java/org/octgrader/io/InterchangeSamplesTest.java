package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.io.testing.ArrayFiles;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Spacing;
import org.octgrader.testing.SharedFiles;

/** One drawn volume, as pydicom, SimpleITK and NumPy wrote it. */
class InterchangeSamplesTest {
    private static OctVolume read(String name) {
        return OctFiles.read(SharedFiles.require("formats/samples/interchange/" + name));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "circle-radial.dcm",
                "converted-later.dcm",
                "cornea.dcm",
                "japanese-name.dcm",
                "jpeg2000-12.dcm",
                "jpeg2000-16.dcm",
                "media",
                "media/DICOMDIR",
                "oct.mha",
                "oct.mhd",
                "oct.nii.gz",
                "oct.npy",
                "optic-disc.dcm",
                "rescaled.dcm",
                "rle.dcm",
                "secondary-capture.dcm",
                "top-level-locations.dcm"
            })
    void givesThePixelsAndTheSpacingOfThePlainFile(String name) {
        OctVolume volume = read(name);
        byte[] plain = ArrayFiles.voxels(read("plain.dcm"));
        byte[] voxels = ArrayFiles.voxels(volume);

        assertThat(voxels).hasSize(3 * 248 * 256);
        assertThat(IntStream.range(0, plain.length)
                        .map(i -> Math.abs((plain[i] & 0xFF) - (voxels[i] & 0xFF)))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(name.matches("jpeg2000.*|rescaled.*") ? 1 : 0);
        assertThat(volume.doubts()).isEmpty();
        Spacing spacing = volume.spacing();
        assertThat(Stream.of(spacing.aScan(), spacing.depth(), spacing.bScan())
                        .flatMapToDouble(distance -> distance.millimetres().stream())
                        .toArray())
                .containsExactly(
                        Arrays.copyOf(
                                new double[] {0.0234, 0.007744, 0.125},
                                name.endsWith("npy") ? 0 : name.startsWith("circle") ? 2 : 3),
                        within(1e-9));
    }

    @Test
    void eachSaysWhatItWasMadeToShow() {
        assertThat(read("optic-disc.dcm").details().region()).contains(ScanRegion.OPTIC_DISC);
        assertThat(read("cornea.dcm").details().region()).contains(ScanRegion.ANTERIOR_SEGMENT);
        assertThat(read("circle-radial.dcm").pattern()).isEmpty();
        assertThat(read("top-level-locations.dcm").pattern()).contains(ScanPattern.RASTER);
        assertThat(read("converted-later.dcm").acquisitionTime().map(AcquisitionTime::date))
                .contains(LocalDate.of(2023, 1, 1));
        Patient patient = read("japanese-name.dcm").details().patient().orElseThrow();
        assertThat(patient.familyName()).contains("試験");
        assertThat(patient.givenName()).contains("一");
    }

    @Test
    void jpegLsIsRefusedWithTheCommandThatDecompressesIt() {
        Path file = SharedFiles.require("formats/samples/interchange/jpeg-ls.dcm");

        assertThatThrownBy(() -> OctFiles.read(file)).hasMessageContainingAll("JPEG-LS", "dcmdjpls");
    }
}
