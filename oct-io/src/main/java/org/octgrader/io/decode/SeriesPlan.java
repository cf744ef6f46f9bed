package org.octgrader.io.decode;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Spacing;

/**
 * Collects what a reader finds out about a series, and drops a spacing that no eye could have. A reader fills it in on
 * one thread, and hands out {@link #toSeries()}.
 */
public final class SeriesPlan {
    private static final double MAX_EXTENT_MM = 60;
    private static final double MAX_DEPTH_MM = 20;
    private static final double MIN_SPACING_MM = 1e-4;

    /** Prepares one reading, and returns what decodes a frame by its position among those added, on any thread. */
    @FunctionalInterface
    public interface Decoder {
        IntFunction<BScan.Builder> start(Reading reading);
    }

    private final String name;
    private final @Nullable ScanSource source;
    private final int width;
    private final int height;
    private final ScanDetails.Builder details = ScanDetails.builder();
    private final List<SeriesDescription.Frame> frames = new ArrayList<>();
    private final Set<Notice> warnings = new LinkedHashSet<>();
    private final List<Supplier<Photograph>> photographs = new ArrayList<>();
    private Decoder decoder = reading -> {
        throw new IllegalStateException("The series has no B-scans");
    };
    private boolean reversed;
    private boolean refuseDamage;
    private int lost;

    /** Starts the plan for a series in one file. */
    public SeriesPlan(ScanSource source, int width, int height) {
        this(source.name(), source, width, height);
        Limits.checkImage(source, width, height);
    }

    /** Starts the plan for a series that is spread over the files of a folder. */
    public SeriesPlan(String folder, int width, int height) {
        this(folder, null, width, height);
    }

    private SeriesPlan(String name, @Nullable ScanSource source, int width, int height) {
        this.name = name;
        this.source = source;
        this.width = width;
        this.height = height;
    }

    /** Starts the plan for a series that has no B-scans. */
    public static SeriesPlan ofPhotographs(ScanSource source) {
        return new SeriesPlan(source.name(), source, 0, 0);
    }

    public ScanDetails.Builder details() {
        return details;
    }

    /** Adds the next frame in stored order, under the number that the file gives it. */
    public void addFrame(int number, Spacing spacing) {
        if (frames.size() == Limits.B_SCANS) {
            throw new UnsupportedInputException(
                    name, "has more than " + Limits.B_SCANS + " B-scans in one series", "Split it");
        }
        frames.add(new SeriesDescription.Frame(
                frames.size(),
                number,
                new Spacing(
                        possible(spacing.aScan(), width, MAX_EXTENT_MM, "A-scan"),
                        possible(spacing.depth(), height, MAX_DEPTH_MM, "depth"),
                        possible(spacing.bScan(), 6, MAX_EXTENT_MM, "B-scan"))));
    }

    public void addFrames(int count, Spacing spacing) {
        for (int number = 0; number < count; number++) {
            addFrame(number, spacing);
        }
    }

    private Distance possible(Distance distance, int samples, double maxExtent, String axis) {
        double millimetres = distance.millimetres().orElse(MIN_SPACING_MM);
        if (millimetres >= MIN_SPACING_MM && millimetres * samples <= maxExtent) {
            return distance;
        }
        warn(
                NoticeCode.GEOMETRY_GUESSED,
                "the stated " + axis + " spacing is impossible for an eye, and is taken as unknown");
        return Distance.UNKNOWN;
    }

    /** Changes the spacing of the frames that were added, and their numbers if there is one for each. */
    void restate(int[] numbers, UnaryOperator<Spacing> spacing) {
        boolean renumber = numbers.length == frames.size();
        frames.replaceAll(frame -> new SeriesDescription.Frame(
                frame.index(), renumber ? numbers[frame.index()] : frame.number(), spacing.apply(frame.spacing())));
    }

    public void decoder(Decoder decoder) {
        this.decoder = decoder;
    }

    /** Says in which direction the B-scans are to step, and whether the frames were added the other way round. */
    public void order(BScanOrder order, boolean reversed) {
        details.order(order);
        this.reversed = reversed;
    }

    /** Adds a fundus picture; the first is the localizer. */
    public void addPhotograph(Supplier<Photograph> photograph) {
        photographs.add(photograph);
    }

    /** Makes a damaged frame an error. By default it is left out, with a warning. */
    public void refuseDamage() {
        refuseDamage = true;
    }

    /** Adds a warning once. Its code says whether it is a doubt, which could make a grade wrong. */
    public void warn(NoticeCode code, String warning) {
        warnings.add(new Notice(code, warning));
    }

    /** Counts B-scans that the file announces and does not hold. */
    public void missing(int count) {
        lost += Math.max(0, count);
    }

    /** Returns the series as planned so far, ready to be decoded. */
    public StoredSeries toSeries() {
        List<SeriesDescription.Frame> ordered = new ArrayList<>(frames);
        if (reversed) {
            Collections.reverse(ordered);
        }
        SeriesDescription description =
                new SeriesDescription(width, height, ordered, lost, details.build(), knownWarnings());
        return new SeriesDecoder(name, source, description, decoder, photographs, refuseDamage);
    }

    public static List<StoredSeries> toSeries(List<SeriesPlan> plans) {
        return plans.stream().map(plan -> plan.toSeries()).toList();
    }

    private List<Notice> knownWarnings() {
        List<Notice> all = new ArrayList<>(warnings);
        if (lost > 0) {
            all.add(new Notice(
                    NoticeCode.BSCANS_LOST,
                    lost + " of " + (frames.size() + lost) + " B-scans are missing: the file is cut short or damaged"));
        }
        if (details.build().region().orElse(null) == ScanRegion.ANTERIOR_SEGMENT) {
            all.add(new Notice(NoticeCode.NOT_RETINA, "the scan is of the anterior segment, not the retina"));
        }
        return all;
    }
}
