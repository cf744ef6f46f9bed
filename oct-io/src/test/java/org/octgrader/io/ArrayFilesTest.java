package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.octgrader.errors.InputException;
import org.octgrader.io.testing.ArrayFiles;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;

class ArrayFilesTest {
    private static byte[] values(BiConsumer<Packer, Integer> writer) {
        Packer values = new Packer();
        for (byte grey : ArrayFiles.voxels(Scans.VOLUME)) {
            writer.accept(values, grey & 0xFF);
        }
        return values.toArray();
    }

    private static OctVolume npy(String type, BiConsumer<Packer, Integer> writer) {
        return Scans.read(ArrayFiles.npy(type, false, "5, 44, 52", values(writer)));
    }

    @ParameterizedTest
    @EnumSource(names = {"NIFTI", "NIFTI_BIG_ENDIAN_GZIP", "NIFTI_2", "MHA"})
    void takesTheSpacingInItsUnit(Format format) {
        Spacing spacing = Scans.read(format.write()).spacing();

        assertThat(Stream.of(spacing.aScan(), spacing.depth(), spacing.bScan())
                        .mapToDouble(Scans::millimetres)
                        .toArray())
                .containsExactly(new double[] {6.0 / 52, 0.0039, 0.12}, within(1e-7));
    }

    @ParameterizedTest
    @CsvSource({
        "zyx, false, 0",
        "zyx, true, 0",
        "yxz, false, 1",
        "yxz, true, 1",
        "zxy, false, 1",
        "xyz, false, 1",
        "xzy, true, 1",
        "yzx, false, 1"
    })
    void findsTheAxesInAnyOrderAndSaysThatItGuessed(String indices, boolean fortranOrder, int doubts) {
        Map<Integer, Integer> sizes = Map.of((int) 'x', 52, (int) 'y', 44, (int) 'z', 5);
        String fastestFirst =
                fortranOrder ? indices : new StringBuilder(indices).reverse().toString();
        byte[] voxels = new byte[5 * 44 * 52];
        for (int i = 0; i < voxels.length; i++) {
            int[] at = new int[3];
            int rest = i;
            for (int axis : fastestFirst.chars().toArray()) {
                at[axis - 'x'] = rest % sizes.get(axis);
                rest /= sizes.get(axis);
            }
            voxels[i] = (byte) Scans.IMAGES.get(at[2]).get(at[0], at[1]);
        }
        String shape =
                indices.chars().mapToObj(axis -> sizes.get(axis).toString()).collect(Collectors.joining(", "));

        OctVolume volume = Scans.read(ArrayFiles.npy("|u1", fortranOrder, shape, voxels));

        assertThat(TestScans.images(volume)).isEqualTo(Scans.IMAGES);
        assertThat(volume.warnings()).singleElement().asString().contains("which axis", "5 B-scans of 52 A-scans");
        assertThat(volume.doubts()).hasSize(doubts);
        assertThat(volume.spacing()).isEqualTo(Spacing.UNKNOWN);
    }

    @Test
    void takesGreyLevelsInAnyTypeOfNumber() {
        assertThat(List.of(
                        npy("<u2", (out, grey) -> out.u16(257 * grey)),
                        npy(">i2", (out, grey) -> out.u8(0).u8(grey)),
                        npy("<i8", (out, grey) -> out.i64(grey)),
                        npy("<f4", (out, grey) -> out.f32(grey / 255.0)),
                        npy("<f8", (out, grey) -> out.f64(grey))))
                .allSatisfy(volume -> {
                    assertThat(TestScans.images(volume)).isEqualTo(Scans.IMAGES);
                    assertThat(volume.doubts()).isEmpty();
                });
    }

    @Test
    void doubtsValuesThatAreNoGreyLevels() {
        assertThat(npy("<f4", (out, grey) -> out.f32((grey - 40) / 50.0)).doubts())
                .singleElement()
                .asString()
                .contains("window");

        OctVolume linear = npy("<f4", (out, grey) -> out.f32(Math.expm1((grey * 0.7 + 0.5) / 30.776117) / 4096));
        assertThat(linear.doubts()).anyMatch(doubt -> doubt.contains("linear"));
        assertThat(Scans.first(linear).image().get(3, 15))
                .isCloseTo((int) (0.7 * Scans.IMAGES.get(0).get(3, 15)), within(1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "|O; 5, 44, 52; not plain grey numbers",
                "|u1; 5, 44, 26, 2; 4 dimensions",
                "|u1; 6, 44, 52; cut short",
                "|u1; 0, 44, 52; empty"
            })
    void namesWhatItRefuses(String type, String shape, String cause) {
        assertThatThrownBy(() -> Scans.read(ArrayFiles.npy(type, false, shape, ArrayFiles.voxels(Scans.VOLUME))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void looksForTheDataFileOnlyBesideItsHeader(@TempDir Path folder) throws IOException {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        Files.write(
                inner.resolve("oct.mhd"), ArrayFiles.metaImageHeader(Scans.VOLUME, "ElementDataFile = ../oct.raw\r"));
        Path data = Files.write(folder.resolve("oct.raw"), ArrayFiles.voxels(Scans.VOLUME));
        assertThatThrownBy(() -> OctFiles.read(inner)).hasMessageContaining("data file that is not in its folder");

        Files.move(data, inner.resolve("oct.raw"));
        assertThat(TestScans.images(OctFiles.read(inner))).isEqualTo(Scans.IMAGES);
    }

    @Property(seed = "45", tries = 200, shrinking = ShrinkingMode.OFF)
    void aCorruptNumpyFileIsReadOrRefused(@ForAll long seed) {
        DamageTest.outcome(() -> Scans.open(DamageTest.corrupt(ArrayFiles.npy(Scans.VOLUME), seed)));
    }
}
