package org.octgrader.cohort;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.file.PathUtils;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;

/**
 * The timings of docs/cohorts.md. {@code make FOLDER fda|vol|tiny FILES} writes an archive; {@code rate FOLDER [no-pictures]} times it
 * against a plain loop with the embedded models; {@code scale FOLDER} times all but the models, which would hide the rest.
 */
final class CohortTimings {
    private CohortTimings() {}

    public static void main(String[] arguments) throws IOException {
        Archives archive = new Archives(Path.of(arguments[1]));
        switch (arguments[0]) {
            case "make" -> make(archive, arguments[2], Integer.parseInt(arguments[3]));
            case "rate" -> rate(archive, arguments.length == 2);
            default -> scale(archive);
        }
    }

    private static void make(Archives archive, String kind, int files) throws IOException {
        byte[] same = switch (kind) {
            case "fda" ->
                TopconFile.fda(SyntheticRetina.of(1).volume(128, 512, 650), 40).toArray();
            case "vol" -> VolFiles.write(SyntheticRetina.of(1).volume(49));
            default -> null;
        };
        for (int i = 0; i < files; i++) {
            if (same != null) {
                archive.write(i + "." + kind, same);
            } else {
                String date = LocalDate.of(2015, 1, 1).plusMonths(i % 5).toString();
                archive.e2e(i + ".e2e", Archives.volume("NEEwW".charAt(i % 5), "id" + i / 5, Laterality.OD, date));
            }
        }
    }

    private static void rate(Archives archive, boolean pictures) throws IOException {
        List<OctVolume> volumes = new ArrayList<>();
        OctFiles.scanFiles(archive.root).forEach(file -> volumes.add(OctFiles.read(file)));
        int bScans = volumes.stream().mapToInt(volume -> volume.bScans().size()).sum();
        try (OctGrader grader = OctGrader.create()) {
            System.out.println(grader.grade(volumes.get(0)).biomarkers().gradableCount() + " gradable in the first");
            for (int round = 0; round < 2; round++) {
                long start = System.nanoTime();
                volumes.forEach(grader::grade);
                long between = System.nanoTime();
                archive.cohort().pictures(pictures).grade(grader);
                System.out.printf(
                        Locale.ROOT,
                        "B-scans a second: loop %.1f, cohort %.1f%n",
                        1e9 * bScans / (between - start),
                        1e9 * bScans / (System.nanoTime() - between));
                PathUtils.deleteDirectory(archive.out);
            }
        }
    }

    private static void scale(Archives archive) throws IOException {
        AtomicLong live = new AtomicLong();
        long start = System.nanoTime();
        CohortSummary summary = archive.run(archive.cohort().progress(progress -> {
            if (progress.done() == progress.total()) {
                ManagementFactory.getMemoryMXBean().gc();
                live.set(
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
            }
        }));
        System.out.printf(
                Locale.ROOT,
                "%d scans, %d graded, in %.1f s; live heap %.1f MB%n",
                summary.scans(),
                summary.work().graded(),
                (System.nanoTime() - start) / 1e9,
                live.get() / 1e6);
        Path status = Path.of("/proc/self/status");
        if (Files.exists(status)) {
            Files.readAllLines(status).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(System.out::println);
        }
    }
}
