package org.octgrader.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PixelVolumeBuilderTest {
    @ParameterizedTest
    @CsvSource({
        "VITREOUS_AT_TOP, 3, 010203040506",
        "VITREOUS_AT_BOTTOM, 3, 040506010203",
        "VITREOUS_AT_LEFT, 2, 010402050306",
        "VITREOUS_AT_RIGHT, 2, 030602050104"
    })
    void putsTheVitreousAtTheTop(Orientation orientation, int width, String expected) {
        OctVolume volume = OctVolume.fromPixels(3, 2, IntensityScale.DISPLAY_8_BIT, orientation)
                .add(new byte[] {1, 2, 3, 4, 5, 6})
                .build();

        assertThat(volume.width()).isEqualTo(width);
        assertThat(HexFormat.of().formatHex(volume.bScans().get(0).image().toArray()))
                .isEqualTo(expected);
    }

    @Test
    void takesShortsAsUnsignedAndCopiesThem() {
        short[] pixels = {0, (short) 0x8000, (short) 0xFFFF};
        PixelVolumeBuilder builder = OctVolume.fromPixels(
                        3, 1, new IntensityScale.Window(0, 65535), Orientation.VITREOUS_AT_TOP)
                .spacing(Spacing.ofMillimetres(0.01, 0.004, 0.1))
                .add(pixels);
        pixels[0] = 1000;

        assertThat(builder.build().bScans().get(0).image().toArray()).containsExactly(0, 128, 255);
        assertThat(builder.build().spacing().depth().millimetres()).hasValue(0.004);
    }

    @Test
    void refusesAMissingScaleAndAnArrayOfTheWrongLength() {
        assertThatThrownBy(() -> OctVolume.fromPixels(3, 2, null, Orientation.VITREOUS_AT_TOP))
                .hasMessageContaining("intensity scale");
        assertThatThrownBy(() -> OctVolume.fromPixels(3, 2, IntensityScale.SPECTRALIS, Orientation.VITREOUS_AT_TOP)
                        .add(new float[5]))
                .hasMessageContaining("3 x 2");
    }

    @Test
    void keepsThePatientAndTheTimeOutOfEveryToString() {
        ScanDetails details = ScanDetails.builder()
                .laterality(Laterality.OS)
                .patient(Patient.of("id-77", "Given", "Family", LocalDate.of(1951, 2, 3), Patient.Sex.FEMALE))
                .acquisitionTime(AcquisitionTime.of(LocalDateTime.of(2019, 4, 5, 6, 7)))
                .build();
        OctVolume volume = OctVolume.fromPixels(1, 1, IntensityScale.DISPLAY_8_BIT, Orientation.VITREOUS_AT_TOP)
                .add(new byte[1])
                .details(details)
                .build();

        assertThat(volume.details().patient().flatMap(Patient::id)).contains("id-77");
        assertThat(volume + " " + details + details.patient() + volume.acquisitionTime())
                .contains("OS")
                .doesNotContain("id-77", "Given", "Family", "1951", "2019");
    }
}
