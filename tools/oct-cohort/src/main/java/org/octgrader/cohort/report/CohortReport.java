package org.octgrader.cohort.report;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.cohort.scan.Screening;
import org.octgrader.grading.Label;
import org.octgrader.io.Results;
import org.octgrader.measurement.Figures;
import org.octgrader.result.Provenance;
import org.octgrader.staging.Staging;

/** Writes a cohort's tables and page, holding one eye at a time, and then the report of each scan. */
public final class CohortReport {
    /** The files and folders that it writes. */
    public static final List<String> FILES = List.of(
            "volumes.csv",
            "bscans.csv",
            "failures.csv",
            "eyes.csv",
            "unplaced.csv",
            "review.csv",
            "index.html",
            ScanReports.FOLDER,
            ScanPictures.FOLDER);

    /**
     * What the page says of the run. Immutable.
     *
     * @param provenance what graded the scans
     * @param screening the quality filter and the screening policy
     * @param picturedScans how many scans have their B-scans shown
     * @param pseudonyms whether the names of patients and files are pseudonyms
     * @param unrelatedFiles how many files belong to no scan
     */
    public record Settings(
            Provenance provenance, Screening screening, int picturedScans, boolean pseudonyms, long unrelatedFiles) {}

    private final Screening screening;
    private final CsvTable<CohortScan> volumes;
    private final Writer bScans;
    private final CsvTable<Failure> failures;
    private final CsvTable<Eye> eyes;
    private final CsvTable<CohortScan> unplaced;
    private final CsvTable<ReviewCase> reviews;
    private final CohortPage page;
    private final Reviews queues = new Reviews();
    private final Tally tally = new Tally();
    private @Nullable EyeScans current;

    private CohortReport(Drafts drafts, Settings settings, List<Label> labels, Optional<Figures> anyFigures)
            throws IOException {
        screening = settings.screening();
        volumes = new CsvTable<>(drafts.open("volumes.csv"), ScanColumns.volumes(screening, labels, anyFigures));
        bScans = drafts.open("bscans.csv");
        Results.writeCsvHeader(labels, bScans);
        failures = new CsvTable<>(drafts.open("failures.csv"), ScanColumns.FAILURES);
        eyes = new CsvTable<>(drafts.open("eyes.csv"), Eye.columns(anyFigures));
        unplaced = new CsvTable<>(drafts.open("unplaced.csv"), ScanColumns.unplaced());
        reviews = new CsvTable<>(drafts.open("review.csv"), ReviewCase.COLUMNS);
        page = new CohortPage(drafts.open("index.html"), settings);
    }

    /** Replaces the files in a folder, all or none. */
    public static Tally write(CohortSource source, Settings settings, Path folder) throws IOException {
        try (Drafts drafts = new Drafts(folder)) {
            CohortReport report = new CohortReport(drafts, settings, source.labels(), source.anyFigures());
            source.forEachScan(report::addScan);
            report.endEye();
            source.forEachFailure(report::addFailure);
            // Which scans deserve pictures is known only now that all have been seen.
            ScanPictures pictures = new ScanPictures(folder);
            int most = settings.picturedScans();
            ScanReports reports = new ScanReports(
                    drafts.openFolder(ScanReports.FOLDER), source, pictures, report.queues.firstScans(most), most);
            report.page.finish(report.tally, report.queues, reports.write());
            drafts.publish();
            pictures.deleteUnused();
            return report.tally;
        }
    }

    private void addScan(CohortScan scan) throws IOException {
        volumes.add(scan);
        tally.scans++;
        if (!screening.keeps(scan.grading())) {
            tally.lowQuality++;
            page.addUnplaced(scan, "left out for low quality");
            return;
        }
        Results.writeCsvRows(scan.result(), bScans);
        Staging staging = scan.grading().staging();
        tally.count(staging, screening.stage(staging));
        Optional<ReviewCase> doubt = ReviewCase.ofDoubt(scan);
        if (doubt.isPresent()) {
            addReview(doubt.get());
        }
        if (!scan.placement().obstacles().isEmpty()) {
            unplaced.add(scan);
            page.addUnplaced(scan, String.join("; ", scan.placement().obstacles()));
            tally.unplaced++;
            return;
        }
        if (current == null || !current.isOf(scan.subject())) {
            endEye();
            current = new EyeScans(scan.subject());
        }
        current.add(scan);
    }

    private void endEye() throws IOException {
        EyeScans scans = current;
        if (scans != null) {
            Eye eye = scans.eye(screening.policy());
            eyes.add(eye);
            page.addEye(scans, eye);
            tally.eyes.merge(eye.timeline().stage(), 1L, Long::sum);
            for (ReviewCase conversion : scans.conversions(eye)) {
                addReview(conversion);
            }
        }
    }

    private void addReview(ReviewCase review) throws IOException {
        reviews.add(review);
        queues.add(review);
    }

    private void addFailure(Failure failure) throws IOException {
        failures.add(failure);
        page.addFailure(failure);
        tally.failures++;
    }
}
