package org.octgrader.io.decode;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.Distance;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.SeriesInfo;
import org.octgrader.scan.Spacing;

/**
 * What a reader found out about a series, and how to decode it. The rules that hold for every format are here: the order
 * of B-scans, what a damaged one does, impossible spacing, and memory. A reader fills it in on one thread, and does not
 * change it after handing it out.
 */
public final class SeriesPlan implements StoredSeries {
    private static final double MAX_EXTENT_MM = 60;
    private static final double MAX_DEPTH_MM = 20;
    private static final double MIN_SPACING_MM = 1e-4;
    private static final int NAMED_LOSSES = 8;

    /** Prepares one reading, and returns what decodes a frame by its position among those added, on any thread. */
    @FunctionalInterface
    public interface Decoder {
        IntFunction<BScan.Builder> start(Reading reading);
    }

    private record Frame(int number, Spacing spacing) {}

    private final String name;
    private final @Nullable ScanSource source;
    private final int width;
    private final int height;
    private final ScanDetails.Builder details = ScanDetails.builder();
    private final List<Frame> frames = new ArrayList<>();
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
        frames.add(new Frame(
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

    @Override
    public SeriesInfo describe(int series) {
        Spacing spacing = frames.isEmpty()
                ? Spacing.UNKNOWN
                : frames.get(reversed ? frames.size() - 1 : 0).spacing();
        return new SeriesInfo(
                series,
                frames.size(),
                width,
                height,
                spacing,
                details.build(),
                knownWarnings().stream().map(Notice::text).toList());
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

    @Override
    public List<Photograph> photographs() {
        return photographs.stream().map(Supplier::get).toList();
    }

    @Override
    public OctVolume.Builder read(boolean rawValues) {
        Limits.checkHeap(name, (long) width * height * (rawValues ? 5 : 1) * frames.size() + 4L * width * height);
        return whileOpen(() -> decode(new Reading(rawValues)));
    }

    @Override
    public List<BScan> readBScans(List<Integer> positions) {
        Limits.checkHeap(name, (long) width * height * (positions.size() + 4));
        return whileOpen(() -> {
            IntFunction<BScan.Builder> frameDecoder = decoder.start(new Reading(false));
            return positions.stream()
                    .map(position -> bScan(frameDecoder, reversed ? frames.size() - 1 - position : position))
                    .toList();
        });
    }

    private <T> T whileOpen(Supplier<T> work) {
        return source == null ? work.get() : source.whileOpen(work);
    }

    private BScan bScan(IntFunction<BScan.Builder> frameDecoder, int index) {
        Frame frame = frames.get(index);
        return frameDecoder
                .apply(index)
                .numberInFile(frame.number())
                .spacing(frame.spacing())
                .build();
    }

    private OctVolume.Builder decode(Reading reading) {
        IntFunction<BScan.Builder> frameDecoder = decoder.start(reading);
        Map<Integer, BScan> decoded = new ConcurrentHashMap<>();
        Map<Integer, MalformedInputException> damaged = new ConcurrentHashMap<>();
        AtomicReference<GreyImage> localizer = new AtomicReference<>();
        Parallel.run(frames.size() + 1, task -> {
            if (task == 0) {
                photographs.stream()
                        .findFirst()
                        .ifPresent(first -> reading.optional(
                                "the localizer", () -> localizer.set(first.get().grey())));
                return;
            }
            try {
                decoded.put(reversed ? -task : task, bScan(frameDecoder, task - 1));
            } catch (MalformedInputException e) {
                damaged.put(frames.get(task - 1).number(), e);
            }
        });
        TreeMap<Integer, MalformedInputException> losses = new TreeMap<>(damaged);
        if (decoded.isEmpty() || (refuseDamage && !losses.isEmpty())) {
            throw losses.firstEntry().getValue();
        }
        OctVolume.Builder volume = OctVolume.builder(List.copyOf(new TreeMap<>(decoded).values()))
                .details(details.build())
                .localizer(localizer.get())
                .lostBScans(lost + frames.size() - decoded.size());
        knownWarnings().forEach(volume::notice);
        reading.addWarningsTo(volume);
        if (!losses.isEmpty()) {
            volume.notice(new Notice(NoticeCode.BSCANS_LOST, describeLosses(losses, frames.size() - decoded.size())));
        }
        return volume;
    }

    private String describeLosses(NavigableMap<Integer, MalformedInputException> losses, int count) {
        String numbers = losses.keySet().stream()
                .limit(NAMED_LOSSES)
                .map(String::valueOf)
                .collect(Collectors.joining(", "));
        return count + " of " + (frames.size() + lost) + " B-scans are damaged and were left out (numbers " + numbers
                + (count > NAMED_LOSSES ? " and more" : "") + " in the file): it "
                + losses.firstEntry().getValue().problem();
    }
}
