package org.octgrader.cohort.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import org.octgrader.cohort.archive.ScanItem;
import org.octgrader.cohort.privacy.Alias;
import org.octgrader.cohort.privacy.Pseudonyms;
import org.octgrader.errors.LibraryUnavailableException;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.measure.Measurer;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grader;
import org.octgrader.result.Grading;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.SeriesInfo;

/**
 * Reads and grades one file of a cohort, on one machine and on Spark alike. Whatever is wrong with the file becomes a
 * {@link Failure}. Thread-safe: callers overlap reading with grading, and wait while enough pixels are in memory.
 */
public final class ScanGrader {
    // One volume being graded, one ready, one being read; or as many small scans as keep every core busy.
    private static final int VOLUMES_AT_ONCE = 3;
    private static final int LARGE = 2 * Runtime.getRuntime().availableProcessors();

    private final Grader grader;
    private final Pseudonyms pseudonyms;
    private final ScanSettings settings;
    private final Semaphore room = new Semaphore(VOLUMES_AT_ONCE * LARGE, true);

    /** Takes a thread-safe grader. */
    public ScanGrader(Grader grader, Pseudonyms pseudonyms, ScanSettings settings) {
        this.grader = grader;
        this.pseudonyms = pseudonyms;
        this.settings = settings;
    }

    /**
     * Grades every series of an item but those that are done.
     *
     * @throws CancellationException if this thread is interrupted
     */
    public FileResult grade(ScanItem item, Set<Integer> done) {
        String image = pseudonyms.file(item.name()).pseudonym();
        OctFile file;
        List<SeriesInfo> all;
        try {
            file = OctFiles.open(item.path());
            all = file.series();
        } catch (RuntimeException | OutOfMemoryError e) {
            return FileResult.of(failure(image, OptionalInt.empty(), item, e));
        }
        List<CohortScan> graded = new ArrayList<>();
        List<Failure> failures = new ArrayList<>();
        List<Alias> patients = new ArrayList<>();
        for (SeriesInfo series : all) {
            if (done.contains(series.series())) {
                continue;
            }
            int share = enter(series);
            try {
                OctVolume volume = completed(grader.runOnThreads(() -> file.read(series.series())), item);
                Grading grading = grader.grade(volume);
                graded.add(new CohortScan(
                        new GradedScan(image, grading),
                        Placement.of(subject(volume, patients)),
                        measure(image, volume, grading)));
            } catch (RuntimeException | OutOfMemoryError e) {
                failures.add(failure(image, OptionalInt.of(series.series()), item, e));
            } finally {
                room.release(share);
            }
        }
        return new FileResult(all.size(), List.copyOf(graded), List.copyOf(failures), List.copyOf(patients));
    }

    private Optional<ScanFigures> measure(String image, OctVolume volume, Grading grading) {
        return settings.measure()
                ? Optional.of(ScanFigures.of(
                        image, grader.runOnThreads(() -> Measurer.create().measure(volume, grading))))
                : Optional.empty();
    }

    private int enter(SeriesInfo series) {
        double heapShare = 3.0
                * series.bScans()
                * series.width()
                * series.height()
                / (double) Runtime.getRuntime().maxMemory();
        int all = VOLUMES_AT_ONCE * LARGE;
        int share = Math.max(Math.min(series.bScans(), LARGE), (int) Math.ceil(Math.min(1, heapShare) * all));
        try {
            room.acquire(share);
            return share;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Grading was interrupted");
        }
    }

    private OctVolume completed(OctVolume volume, ScanItem item) {
        OctVolume.Builder builder = volume.toBuilder(volume.bScans());
        if (volume.bScans().size() == 1 && !item.whyApart().isEmpty()) {
            builder.notice(new Notice(NoticeCode.GRADED_ALONE, "Graded alone: " + item.whyApart()));
        }
        return settings.completed(builder.build());
    }

    private Subject subject(OctVolume volume, List<Alias> patients) {
        Optional<Patient> patient = volume.details().patient();
        Optional<Alias> alias = patient.flatMap(Patient::id).flatMap(pseudonyms::patient);
        alias.ifPresent(patients::add);
        return new Subject(
                alias.map(Alias::pseudonym),
                // Anonymising tools write 1900 or earlier, which tells no two people apart.
                patient.flatMap(Patient::birthDate)
                        .filter(born -> born.getYear() > 1900)
                        .map(born -> pseudonyms.digest("birth", born.toString())),
                volume.laterality(),
                volume.acquisitionTime().map(AcquisitionTime::date));
    }

    private static Failure failure(String image, OptionalInt series, ScanItem item, Throwable thrown) {
        // Neither is the file's fault, so neither is recorded against it.
        if (thrown instanceof CancellationException || thrown instanceof LibraryUnavailableException) {
            throw (RuntimeException) thrown;
        }
        return Failure.of(image, series, item, thrown);
    }
}
