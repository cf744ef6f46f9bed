package org.octgrader.cohort;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.file.PathUtils;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.TestScans;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.result.Grading;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Gradings;

/**
 * The timings of docs/cohorts.md. It lies in the cohort's package so that it can put a stand-in for the models.
 *
 * <ul>
 *   <li>{@code make FOLDER fda|vol|tiny FILES} writes an archive.
 *   <li>{@code rate FOLDER [no-pictures]} times it against a plain loop, with the embedded models.
 *   <li>{@code scale FOLDER} times all but the models, which would hide the rest.
 * </ul>
 */
public final class CohortTimings {
    private CohortTimings() {}

    /** Runs one of the three commands. */
    public static void main(String[] arguments) throws IOException {
        Path archive = Files.createDirectories(Path.of(arguments[1], "archive"));
        Path out = Path.of(arguments[1], "out");
        switch (arguments[0]) {
            case "make" -> make(archive, arguments[2], Integer.parseInt(arguments[3]));
            case "rate" -> rate(archive, out, arguments.length == 2);
            default -> scale(archive, out);
        }
    }

    private static void make(Path archive, String kind, int files) throws IOException {
        if (kind.equals("tiny")) {
            for (int i = 0; i < files; i++) {
                Files.write(archive.resolve(i + ".e2e"), E2eFile.write(tiny(i / 5, i % 5)));
            }
            return;
        }
        byte[] same = kind.equals("fda")
                ? TopconFile.fda(SyntheticRetina.of(1).volume(128, 512, 650), 40)
                        .toArray()
                : VolFiles.write(SyntheticRetina.of(1).volume(49));
        for (int i = 0; i < files; i++) {
            Files.write(archive.resolve(i + "." + kind), same);
        }
    }

    private static OctVolume tiny(int patient, int visit) {
        OctVolume drawn = TestScans.volume(5, 48, 64);
        return drawn.toBuilder(drawn.bScans())
                .details(drawn.details().toBuilder()
                        .patient(Patient.withId("id" + patient))
                        .laterality(Laterality.OD)
                        .acquisitionTime(AcquisitionTime.of(
                                LocalDate.of(2015, 1 + visit, 1).atStartOfDay()))
                        .build())
                .build();
    }

    private static void rate(Path archive, Path out, boolean pictures) throws IOException {
        List<OctVolume> volumes =
                OctFiles.scanFiles(archive).stream().map(OctFiles::read).toList();
        int bScans = volumes.stream().mapToInt(volume -> volume.bScans().size()).sum();
        try (OctGrader grader = OctGrader.create()) {
            System.out.println(grader.grade(volumes.get(0)).biomarkers().gradableCount() + " gradable in the first");
            for (int round = 0; round < 2; round++) {
                long start = System.nanoTime();
                volumes.forEach(grader::grade);
                long between = System.nanoTime();
                Cohort.of(archive, out).pictures(pictures).grade(grader);
                System.out.printf(
                        Locale.ROOT,
                        "B-scans a second: loop %.1f, cohort %.1f%n",
                        1e9 * bScans / (between - start),
                        1e9 * bScans / (System.nanoTime() - between));
                PathUtils.deleteDirectory(out);
            }
        }
    }

    private static void scale(Path archive, Path out) throws IOException {
        Grading wet = Gradings.withFluid();
        Grading standIn = new Grading(0, wet.biomarkers(), wet.staging(), List.of(), wet.provenance());
        AtomicLong live = new AtomicLong();
        long start = System.nanoTime();
        CohortSummary summary = Cohort.of(archive, out)
                .progress(progress -> {
                    if (progress.done() == progress.total()) {
                        ManagementFactory.getMemoryMXBean().gc();
                        live.set(ManagementFactory.getMemoryMXBean()
                                .getHeapMemoryUsage()
                                .getUsed());
                    }
                })
                .grade(volume -> standIn, standIn.provenance());
        System.out.printf(
                Locale.ROOT,
                "%d scans, %d graded, in %.1f s; live heap %.1f MB; page %.1f MB%n",
                summary.scans(),
                summary.work().graded(),
                (System.nanoTime() - start) / 1e9,
                live.get() / 1e6,
                Files.size(out.resolve("index.html")) / 1e6);
        Path status = Path.of("/proc/self/status");
        if (Files.exists(status)) {
            Files.readAllLines(status).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(System.out::println);
        }
    }
}
