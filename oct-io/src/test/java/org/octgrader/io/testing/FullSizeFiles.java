package org.octgrader.io.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;

/** Writes a file of each format at the size that devices write, for the comparison with other readers. */
public final class FullSizeFiles {
    // Gives about as many bits for each pixel as the device does.
    private static final int TOPCON_QUALITY_DB = 28;

    private FullSizeFiles() {}

    /** Takes the folder to write to. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        OctVolume small = TestScans.volume(49, 512, 496);
        OctVolume spectralis = OctVolume.builder(small.bScans())
                .details(small.details())
                .localizer(TestScans.images(TestScans.volume(1, 768, 768)).get(0))
                .build();
        writeIfAbsent(folder.resolve("volume.vol"), () -> VolFiles.write(spectralis));
        E2eFile e2e = new E2eFile().addVolume(1, 1, spectralis);
        writeIfAbsent(folder.resolve("unaligned.e2e"), () -> e2e.toArray());
        for (int index = 0; index < 49; index++) {
            e2e.add(
                    1,
                    1,
                    1,
                    2 * index,
                    10012,
                    E2eFile.alignment(0.3 * index - 7, 5 - 0.21 * index, 0.001 * (index - 20)));
        }
        writeIfAbsent(folder.resolve("volume.e2e"), () -> e2e.toArray());

        // Nearly 1 GB, for timing the listing.
        E2eFile many = new E2eFile();
        for (int series = 1; series <= 38; series++) {
            for (E2eFile.Entry entry : e2e.entries()) {
                many.add(
                        1,
                        entry.study(),
                        entry.series() < 0 ? -1 : series,
                        entry.slice(),
                        entry.type(),
                        entry.payload());
            }
        }
        writeIfAbsent(folder.resolve("many.e2e"), () -> many.toArray());

        // OCT-Converter cannot open a Topcon file with an accent in the name of the patient.
        OctVolume topcon = OctVolume.builder(TestScans.volume(128, 512, 885).bScans())
                .details(
                        small.details().toBuilder().patient(Patient.withId("1")).build())
                .build();
        writeIfAbsent(
                folder.resolve("volume.fda"),
                () -> TopconFile.fda(topcon, TOPCON_QUALITY_DB).toArray());
        writeIfAbsent(folder.resolve("volume.fds"), () -> TopconFile.fds(topcon).toArray());
        writeIfAbsent(
                folder.resolve("native.dcm"), () -> DicomBuilder.of(topcon).toArray(DicomBuilder.EXPLICIT));
        List<GreyImage> images = TestScans.images(topcon);
        writeIfAbsent(
                folder.resolve("jpeg.dcm"),
                () -> DicomBuilder.of(topcon)
                        .fragments(images.stream()
                                .map(image -> TestScans.encode(TestScans.buffered(image), "jpeg"))
                                .toList())
                        .toArray(DicomBuilder.IMPLICIT + ".4.50"));
        writeIfAbsent(
                folder.resolve("jpeg2000.dcm"),
                () -> DicomBuilder.of(topcon)
                        .fragments(images.stream()
                                .map(image -> Jpeg2000Encoder.encode(image, TOPCON_QUALITY_DB))
                                .toList())
                        .toArray(DicomBuilder.IMPLICIT + ".4.91"));

        OctVolume bioptigen = TestScans.volume(100, 1000, 512);
        writeIfAbsent(folder.resolve("volume.OCT"), () -> BioptigenFiles.write(bioptigen));
        writeIfAbsent(folder.resolve("volume.mat"), () -> MatFiles.write(bioptigen, true));
        OctVolume cirrus = TestScans.volume(128, 512, 1024);
        writeIfAbsent(folder.resolve(CirrusFiles.name(cirrus)), () -> CirrusFiles.write(cirrus));
    }

    private static void writeIfAbsent(Path file, Supplier<byte[]> content) throws IOException {
        if (!Files.exists(file)) {
            Files.write(file, content.get());
        }
    }
}
