package org.octgrader.io.testing;

import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;

/** Writes Spectralis .vol files that read back with the grey levels of the volume. */
public final class VolFiles {
    private static final int BOUNDARIES = 256;
    private static final int SLOTS = 17;

    private VolFiles() {}

    /** Writes a horizontal raster, the lowest line first. */
    public static byte[] write(OctVolume volume) {
        double[] mm = TestScans.millimetres(volume);
        int count = volume.bScans().size();
        return write(volume, count == 1 ? 1 : 3, index -> {
            double y = 1 + (count - 1 - index) * mm[2];
            return new double[] {1, y, 1 + volume.width() * mm[0], y};
        });
    }

    /** Writes any pattern, given for each B-scan x and y of its start, then of its end or centre, in mm. */
    public static byte[] write(OctVolume volume, int pattern, IntFunction<double[]> positions) {
        double[] mm = TestScans.millimetres(volume);
        int width = volume.width();
        int blockHeader = BOUNDARIES + SLOTS * 4 * width;
        GreyImage localizer = TestScans.localizer(volume);
        Patient patient = TestScans.patient(volume);
        Packer file = new Packer(2048)
                .text("HSF-OCT-103\0")
                .i32(width, volume.bScans().size(), volume.height())
                .f64(mm[0], mm[2], mm[1])
                .i32(localizer.width(), localizer.height())
                .f64(9.0 / localizer.width(), 9.0 / localizer.height())
                .i32(30)
                .at(84)
                .text(volume.laterality().map(Laterality::name).orElse(""))
                .at(88)
                .i64(fileTime(volume))
                .i32(pattern, blockHeader)
                .at(140)
                .text(patient.id().orElse(""))
                .at(164)
                .f64(oleBirthDate(patient))
                .at(2048)
                .put(localizer.toArray());
        for (int index = 0; index < volume.bScans().size(); index++) {
            BScan bScan = volume.bScans().get(index);
            Packer block = new Packer(blockHeader + 4 * width * volume.height())
                    .text("HSF-BS-103\0\0")
                    .i32(blockHeader)
                    .f64(positions.apply(index))
                    .i32(SLOTS, BOUNDARIES)
                    .f32(bScan.vendorQuality().orElse(Float.MAX_VALUE))
                    .at(BOUNDARIES);
            Optional<Boundary> surface = bScan.boundary("ILM");
            for (int i = 0; i < SLOTS * width; i++) {
                block.f32(
                        i < width && surface.isPresent()
                                ? surface.get().rowAt(i).orElse(Float.MAX_VALUE)
                                : Float.MAX_VALUE);
            }
            for (byte grey : bScan.image().toArray()) {
                block.i32(LINEAR_BITS[grey & 0xFF]);
            }
            file.put(block.toArray());
        }
        return file.toArray();
    }

    /** For each grey level, the bits of a linear intensity in the middle of those that are shown so. */
    static final int[] LINEAR_BITS = IntStream.range(0, 256)
            .map(grey -> grey == 0
                    ? 0
                    : Float.floatToIntBits((float) (Math.expm1((grey + 0.5) / 30.776117) / 4096)) & 0xFFFFE000)
            .toArray();

    static long fileTime(OctVolume volume) {
        return TestScans.time(volume)
                .map(time -> Duration.between(LocalDate.of(1601, 1, 1).atStartOfDay(), time)
                                .toMillis()
                        * 10_000)
                .orElse(0L);
    }

    static double oleBirthDate(Patient patient) {
        return patient.birthDate().map(date -> date.toEpochDay() + 25_569.0).orElse(0.0);
    }
}
