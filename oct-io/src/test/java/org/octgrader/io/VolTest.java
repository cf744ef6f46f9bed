package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.Distance;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;

class VolTest {
    @Test
    void turnsARasterStoredFromTheTopOrTheRightIntoTheOneOrder() {
        OctVolume fromTop = Scans.read(VolFiles.write(Scans.VOLUME, 3, i -> new double[] {1, 1 + i, 7, 1.5 + i}));
        OctVolume fromRight = Scans.read(VolFiles.write(Scans.VOLUME, 3, i -> new double[] {6 - i, 7, 6 - i, 1}));

        assertThat(fromTop.details().order()).isEqualTo(BScanOrder.INFERIOR_TO_SUPERIOR);
        assertThat(fromRight.details().order()).isEqualTo(BScanOrder.LEFT_TO_RIGHT);
        assertThat(TestScans.images(fromTop))
                .isEqualTo(TestScans.images(fromRight))
                .isEqualTo(Scans.reversed(Scans.IMAGES));
        assertThat(Scans.first(fromTop).numberInFile()).hasValue(4);
    }

    @Test
    void givesEachBScanOfAStarWithCirclesItsOwnPathAndSpacing() {
        OctVolume volume = Scans.read(VolFiles.write(
                Scans.VOLUME,
                6,
                i -> i < 2 ? new double[] {1 + 3 * i, 4 - 3 * i, 7 - 3 * i, 4 + 3 * i} : new double[] {2, 4, 4, 4}));

        assertThat(volume.pattern()).contains(ScanPattern.RADIAL);
        assertThat(volume.spacing().bScan()).isEqualTo(Distance.UNKNOWN);
        assertThat(volume.bScans())
                .map(bScan -> bScan.path().orElseThrow() instanceof ScanPath.Circle)
                .containsExactly(false, false, true, true, true);
        assertThat(Scans.millimetres(volume.bScans().get(4).spacing().aScan()))
                .isCloseTo(4 * Math.PI / 52, within(1e-9));
    }

    @Test
    void showsTheInvalidMarkerAsBlackAndGivesItAsNaN() {
        byte[] file = Format.VOL.write();

        BScan last = Scans.open(
                        Packer.of(file).at(file.length - 4).f32(Float.MAX_VALUE).toArray())
                .readWithRawValues(0)
                .bScans()
                .get(4);

        assertThat(last.image().get(51, 43)).isZero();
        assertThat(last.raw().orElseThrow().get(51, 43)).isNaN();
    }

    @Test
    void refusesAVolumeThatCannotFitTheHeapBeforeDecodingIt() {
        assertThatThrownBy(() -> Limits.checkHeap("scan", Runtime.getRuntime().maxMemory()))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContaining("-Xmx");
        assertThatThrownBy(() -> Scans.read(Packer.of(Format.VOL.write())
                        .at(16)
                        .i32(Integer.MAX_VALUE)
                        .toArray()))
                .hasMessageContaining("limit is 20000");
    }
}
