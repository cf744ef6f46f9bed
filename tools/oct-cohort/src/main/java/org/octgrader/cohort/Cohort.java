package org.octgrader.cohort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.octgrader.cohort.archive.Manifest;
import org.octgrader.cohort.archive.Tree;
import org.octgrader.cohort.report.CohortReport;
import org.octgrader.cohort.report.Tally;
import org.octgrader.cohort.scan.ScanGrader;
import org.octgrader.cohort.scan.ScanSettings;
import org.octgrader.cohort.scan.Screening;
import org.octgrader.cohort.state.CohortState;
import org.octgrader.cohort.state.Plan;
import org.octgrader.cohort.state.ResultStore;
import org.octgrader.cohort.state.StoredCohort;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.inference.OctGrader;
import org.octgrader.result.Grader;
import org.octgrader.result.Provenance;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;
import org.octgrader.staging.ScreeningPolicy;

/**
 * Grades a whole archive into a folder of tables, timelines and a page. Stopped at any moment, it resumes when run again.
 *
 * <pre>{@code
 * try (OctGrader grader = OctGrader.create()) {
 *     CohortSummary summary = Cohort.of(Path.of("archive"), Path.of("results")).grade(grader);
 * }
 * }</pre>
 *
 * <p>An instance collects the settings of a run, and is not thread-safe. The subpackages are no API.
 */
public final class Cohort {
    /** How many scans have their B-scans in their reports, unless {@link #picturedScans} says otherwise. */
    public static final int PICTURED_SCANS = 150;

    private final Path source;
    private final Path out;
    private Path keyFile;
    private Screening screening = Screening.DEFAULT;
    private boolean pseudonyms = true;
    private boolean pictures = true;
    private int picturedScans = PICTURED_SCANS;
    private boolean each;
    private @Nullable Vendor vendor;
    private Spacing spacing = Spacing.UNKNOWN;
    private boolean measure;
    private Consumer<CohortProgress> listener = progress -> {};

    private Cohort(Path source, Path out) {
        this.source = source;
        this.out = out;
        Path named = out.toAbsolutePath().normalize();
        keyFile = named.resolveSibling(named.getFileName() + ".key.csv");
    }

    /**
     * Starts a cohort.
     *
     * @param source a folder, searched to any depth, or a manifest CSV with the columns path, patient, eye and date
     * @param out the folder for the results
     */
    public static Cohort of(Path source, Path out) {
        return new Cohort(source, out);
    }

    /** Sets the file with the key and the look-up table, which is made if need be. Cohorts that share it share pseudonyms. */
    public Cohort keyFile(Path file) {
        keyFile = file;
        return this;
    }

    /** Returns the key file: by default {@code results.key.csv} beside the folder {@code results}, and so not shared with it. */
    public Path keyFile() {
        return keyFile;
    }

    /** Sets whether the outputs show pseudonyms, as by default, or the real patient ids and paths. */
    public Cohort pseudonyms(boolean pseudonyms) {
        this.pseudonyms = pseudonyms;
        return this;
    }

    /** Sets whether the pages show B-scans, as by default, or only their numbers. */
    public Cohort pictures(boolean pictures) {
        this.pictures = pictures;
        return this;
    }

    /** Sets how many scans have their B-scans in their reports; those to review come first. Each is read a second time. */
    public Cohort picturedScans(int most) {
        if (most < 0) {
            throw new IllegalArgumentException("The number of pictured scans is 0 or more, not " + most);
        }
        picturedScans = most;
        return this;
    }

    /** Leaves out the volumes whose median quality index is lower, or undefined. By default none is. */
    public Cohort leastQuality(double index) {
        screening = new Screening(screening.policy(), OptionalDouble.of(index));
        return this;
    }

    /** Sets the margins that late calls need; {@link ScreeningPolicy#PUBLISHED} by default. */
    public Cohort screening(ScreeningPolicy policy) {
        screening = new Screening(policy, screening.leastQuality());
        return this;
    }

    /** Sets whether a folder's same-sized pictures are graded apart. By default they are one volume. */
    public Cohort each(boolean each) {
        this.each = each;
        return this;
    }

    /** Sets the make of the scans that do not state one; null is unknown. */
    public Cohort vendor(@Nullable Vendor vendor) {
        this.vendor = vendor;
        return this;
    }

    /** Sets the size of a voxel in the scans that do not state one. */
    public Cohort spacing(Spacing spacing) {
        this.spacing = spacing;
        return this;
    }

    /** Sets whether each scan is also measured, and each eye given its rates of change. By default not. */
    public Cohort measure(boolean measure) {
        this.measure = measure;
        return this;
    }

    /** Sets what is told of each finished file, on the thread that calls {@link #grade}. */
    public Cohort progress(Consumer<CohortProgress> listener) {
        this.listener = listener;
        return this;
    }

    /**
     * Grades what has no result yet, and writes all outputs anew. A bad scan is a row of {@code failures.csv}. The caller
     * keeps the grader.
     *
     * @throws org.octgrader.errors.InputException if the source, the key file or the folder for the results cannot be used
     * @throws IOException if the results cannot be written, as on a full disk; those already stored are kept
     * @throws java.util.concurrent.CancellationException if this thread is interrupted while grading
     */
    public CohortSummary grade(OctGrader grader) throws IOException {
        return grade(grader, grader.provenance());
    }

    CohortSummary grade(Grader grader, Provenance provenance) throws IOException {
        checkSource();
        checkOut();
        try {
            return CohortState.use(Files.createDirectories(out), keyFile, state -> grade(state, grader, provenance));
        } catch (UncheckedIOException e) {
            throw unwritable(Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private CohortSummary grade(CohortState state, Grader grader, Provenance provenance) throws IOException {
        ScanSettings forScans = ScanSettings.of(vendor, spacing, measure);
        String settings = state.pseudonyms().digest("settings", provenance + " " + forScans.key());
        Plan plan = Plan.of(source, state, settings, each);
        if (plan.size() == 0) {
            throw noScan();
        }
        ResultStore store = new ResultStore(state, settings);
        new GradingRun(plan, new ScanGrader(grader, state.pseudonyms(), forScans), store, listener).toEnd();
        Tally tally = CohortReport.write(
                new StoredCohort(state, settings, pseudonyms, grader),
                new CohortReport.Settings(
                        provenance, screening, pictures ? picturedScans : 0, pseudonyms, plan.unrelatedFiles()),
                out);
        return new CohortSummary(
                tally.scans(),
                new CohortSummary.Work(store.graded(), store.changed(), store.underOtherSettings()),
                tally.failures(),
                plan.unrelatedFiles(),
                tally.lowQuality(),
                tally.screenedStages(),
                tally.notAssessed(),
                tally.evidence(),
                tally.eyes(),
                tally.unplaced());
    }

    // Before anything is made, so that a mistyped command leaves no folder and no key behind.
    private void checkSource() throws IOException {
        if (!Files.isReadable(source)) {
            throw new MissingInputException(
                    source.toString(),
                    Files.notExists(source) ? "does not exist" : "cannot be read",
                    "Name a folder or a manifest that you may read");
        }
        AtomicBoolean any = new AtomicBoolean(Files.isDirectory(source) && !PathUtils.isEmptyDirectory(source));
        if (Files.isRegularFile(source)) {
            Manifest.forEachRow(source, row -> any.set(true));
        }
        if (!any.get()) {
            throw noScan();
        }
    }

    private MissingInputException noScan() {
        return new MissingInputException(source.toString(), "holds no scan", "Check the path");
    }

    private void checkOut() throws IOException {
        if (Files.exists(keyFile) && !(Files.isRegularFile(keyFile) && Files.isWritable(keyFile))) {
            throw new UnsupportedInputException(
                    keyFile.toString(),
                    "is not a file that may be written",
                    "Name the cohort's key file, or a new file");
        }
        if (!Files.exists(out) || Files.exists(out.resolve(Tree.STATE_FILE))) {
            return;
        }
        // The walk passes over a folder of results, and with it any scan that was there first.
        if (!Files.isDirectory(out)
                || (out.toRealPath().startsWith(source.toRealPath()) && !PathUtils.isEmptyDirectory(out))) {
            throw new UnsupportedInputException(
                    out.toString(), "is a file, or part of the archive", "Name a folder of its own for the results");
        }
        for (String name : CohortReport.FILES) {
            if (Files.exists(out.resolve(name))) {
                throw new UnsupportedInputException(
                        out.toString(), "has a file " + name + " that would be replaced", "Name another folder");
            }
        }
    }

    private IOException unwritable(IOException cause) {
        String why = cause instanceof FileSystemException refused && refused.getReason() == null
                ? "no access to " + refused.getFile()
                : cause.getMessage();
        return new IOException(
                out + ": the results cannot be written (" + why + "). Make room or allow writing, and run the same"
                        + " command again; the scans graded so far are kept.",
                cause);
    }
}
