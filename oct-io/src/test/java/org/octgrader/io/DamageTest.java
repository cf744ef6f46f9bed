package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.errors.InputException;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.OctVolume;

/** A damaged file gives a volume, a volume with a warning, or a typed exception. */
class DamageTest {
    private static final Map<Format, byte[]> FILES = new ConcurrentHashMap<>();
    private static final int[] HARMFUL = {
        0, 1, 2, -1, -2, 0x7FFF, 0xFFFF, 20_000, 1 << 24, Integer.MAX_VALUE, Integer.MIN_VALUE, 0x7FC00000
    };

    private static byte[] sound(Format format) {
        return FILES.computeIfAbsent(format, Format::write);
    }

    static List<OctVolume> outcome(Supplier<OctFile> opening) {
        try {
            OctFile file = opening.get();
            List<OctVolume> volumes = file.readAll();
            file.photographs();
            assertThat(volumes)
                    .allMatch(volume ->
                            volume.lostBScans() == 0 || !volume.warnings().isEmpty());
            return volumes;
        } catch (InputException e) {
            assertThat(e.getMessage()).doesNotContain("4711", "Surname");
            return List.of();
        }
    }

    /** Overwrites a few places, mostly beside zeros or near the start, where sizes and offsets are. */
    static byte[] corrupt(byte[] sound, long seed) {
        Random random = new Random(seed);
        Packer file = Packer.of(sound);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int range = random.nextBoolean() ? sound.length - 4 : Math.min(sound.length - 4, 40 << random.nextInt(7));
            int at = random.nextInt(range);
            for (int tries = 0;
                    tries < 200 && !(sound[at] != 0 && sound[at + 2] == 0 && sound[at + 3] == 0) && seed % 2 == 0;
                    tries++) {
                at = random.nextInt(range);
            }
            if (random.nextBoolean()) {
                file.at(at).u8(random.nextInt(256));
            } else {
                file.at(at).i32(HARMFUL[random.nextInt(HARMFUL.length)]);
            }
        }
        return file.toArray();
    }

    @Property(seed = "41", tries = 480, shrinking = ShrinkingMode.OFF)
    void aFileCutShortNeverLosesBScansInSilence(@ForAll Format format, @ForAll long seed) {
        byte[] cut = Arrays.copyOf(sound(format), new Random(seed).nextInt(sound(format).length));
        // With no header and a size that no Cirrus has, such a length is just as well a whole scan of less depth.
        Assume.that(format != Format.CIRRUS || cut.length % (5 * 52) != 0);

        for (OctVolume volume : outcome(() -> OctFiles.open(cut, format.fileName()))) {
            assertThat(volume.bScans().size() == 5 || volume.lostBScans() > 0).isTrue();
            assertThat(volume.height() == 44 || !volume.warnings().isEmpty()).isTrue();
        }
    }

    @Property(seed = "42", tries = 1600, shrinking = ShrinkingMode.OFF)
    void aCorruptFileFailsInNoOtherWay(@ForAll Format format, @ForAll long seed) {
        outcome(() -> OctFiles.open(corrupt(sound(format), seed), format.fileName()));
    }

    @Property(seed = "43", tries = 300, shrinking = ShrinkingMode.OFF)
    void soDoesACorruptPicture(@ForAll long seed) {
        String format = List.of("png", "jpeg", "bmp", "tiff").get(new Random(seed).nextInt(400) % 4);
        byte[] picture = TestScans.encode(TestScans.buffered(Scans.IMAGES.get(0)), format);

        outcome(() -> Scans.open(corrupt(picture, seed)));
    }

    @Test
    void soDoesACorruptXmlExport(@TempDir Path folder) throws IOException {
        Path file = HeyexXmlFiles.write(folder, Scans.VOLUME);
        String xml = Files.readString(file, StandardCharsets.ISO_8859_1);
        List<MatchResult> values =
                Pattern.compile("(?<=>)[^<\n]+").matcher(xml).results().toList();
        List<String> harmful = List.of("", "-1", "0", "NaN", "1e300", "99999999999", "x", "..", "/");
        Random random = new Random(44);
        for (int run = 0; run < 150; run++) {
            MatchResult value = values.get(random.nextInt(values.size()));
            String edited = xml.substring(0, value.start())
                    + harmful.get(random.nextInt(harmful.size()))
                    + xml.substring(value.end());
            byte[] bytes = edited.getBytes(StandardCharsets.ISO_8859_1);
            Files.write(file, run % 5 == 0 ? corrupt(Arrays.copyOf(bytes, bytes.length - run % 2 * run), run) : bytes);

            outcome(() -> OctFiles.open(file));
        }
    }
}
