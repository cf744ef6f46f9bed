package org.octgrader.synthetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.octgrader.grading.Biomarker;

class SyntheticRetinaTest {
    @Test
    void oneSeedGivesOnePicture() {
        assertThat(SyntheticRetina.of(5).bScan().image())
                .isEqualTo(SyntheticRetina.of(5).bScan().image())
                .isNotEqualTo(SyntheticRetina.of(6).bScan().image())
                .isNotEqualTo(SyntheticRetina.of(5, Biomarker.DRUSEN).bScan().image());
    }

    @Test
    void saysWhichBScansShowItsLesions() {
        SyntheticRetina eye = SyntheticRetina.of(5, Biomarker.IRC);
        assertThat(eye.drawnIn(4, 9)).containsExactly(Biomarker.IRF, Biomarker.IRC);
        assertThat(eye.drawnIn(0, 9)).containsExactly(Biomarker.HEALTHY);
        assertThatIllegalArgumentException().isThrownBy(() -> SyntheticRetina.of(5, Biomarker.HEALTHY));
    }

    @Test
    void eachLesionHasAPictureOfItsOwn() {
        assertThat(Biomarker.LESIONS)
                .map(lesion -> SyntheticRetina.of(5, lesion).bScan().image())
                .doesNotHaveDuplicates()
                .doesNotContain(SyntheticRetina.of(5).bScan().image());
    }
}
