package org.octgrader.benchmarks.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import org.octgrader.grading.Biomarker;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.result.Grading;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanDetails;
import org.octgrader.synthetic.SyntheticRetina;

/** Drawn scans of the sizes that devices write, and their files. */
public final class Scans {
    /** Gives these drawings the 0.8 bits a pixel of a real Topcon B-scan; the time to decode depends on it. */
    private static final int TOPCON_QUALITY_DB = 33;

    private static final SyntheticRetina RETINA = SyntheticRetina.of(1, Biomarker.DRUSEN, Biomarker.SRF);

    private Scans() {}

    /** Returns B-scans of 512 x 496. */
    public static OctVolume spectralis(int bScans) {
        return RETINA.volume(bScans);
    }

    /** Returns B-scans of 512 x 885. */
    public static OctVolume topcon(int bScans) {
        // OCT-Converter cannot open a file that has no date or no eye.
        ScanDetails dated = ScanDetails.builder()
                .laterality(Laterality.OD)
                .acquisitionTime(AcquisitionTime.of(LocalDateTime.of(2020, 1, 1, 0, 0)))
                .build();
        return OctVolume.builder(RETINA.volume(bScans, 512, 885).bScans())
                .details(dated)
                .build();
    }

    /** Writes a volume in the format that the name ends in: fda, e2e or vol. */
    public static Path write(OctVolume volume, Path file) throws IOException {
        String name = file.toString();
        if (name.endsWith("fda")) {
            return Files.write(file, TopconFile.fda(volume, TOPCON_QUALITY_DB).toArray());
        }
        return Files.write(file, name.endsWith("e2e") ? E2eFile.write(volume) : VolFiles.write(volume));
    }

    /** Returns the grading, unless a B-scan skipped the models, which would flatter the time. */
    public static Grading whollyGraded(Grading grading) {
        if (grading.biomarkers().gradableCount() < grading.biomarkers().bScans().size()) {
            throw new IllegalStateException("A B-scan of the benchmark is ungradable");
        }
        return grading;
    }

    public static Path temporaryFile(String format, int bScans) throws IOException {
        Path file = Files.createTempFile("scan", "." + format);
        file.toFile().deleteOnExit();
        return write(format.equals("fda") ? topcon(bScans) : spectralis(bScans), file);
    }
}
