package org.octgrader.io.decode;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.SeriesInfo;

/** Decodes a series of any format: in parallel, within the heap, and leaving out damaged B-scans. Thread-safe. */
final class SeriesDecoder implements StoredSeries {
    private static final int NAMED_LOSSES = 8;

    private final String name;
    private final @Nullable ScanSource source;
    private final SeriesDescription description;
    private final List<SeriesDescription.Frame> frames;
    private final SeriesPlan.Decoder decoder;
    private final List<Supplier<Photograph>> photographs;
    private final boolean refuseDamage;

    /** The source is kept open while decoding; it is null for a series that is spread over several files. */
    SeriesDecoder(
            String name,
            @Nullable ScanSource source,
            SeriesDescription description,
            SeriesPlan.Decoder decoder,
            List<Supplier<Photograph>> photographs,
            boolean refuseDamage) {
        this.name = name;
        this.source = source;
        this.description = description;
        this.frames = description.frames();
        this.decoder = decoder;
        this.photographs = List.copyOf(photographs);
        this.refuseDamage = refuseDamage;
    }

    @Override
    public SeriesInfo describe(int series) {
        return description.toInfo(series);
    }

    @Override
    public List<Photograph> photographs() {
        return photographs.stream().map(Supplier::get).toList();
    }

    @Override
    public OctVolume.Builder read(boolean rawValues) {
        Limits.checkHeap(name, pixels() * ((rawValues ? 5L : 1L) * frames.size() + 4));
        return whileOpen(() -> decode(new Reading(rawValues)));
    }

    @Override
    public List<BScan> readBScans(List<Integer> positions) {
        Limits.checkHeap(name, pixels() * (positions.size() + 4));
        return whileOpen(() -> {
            IntFunction<BScan.Builder> frameDecoder = decoder.start(new Reading(false));
            return positions.stream()
                    .map(position -> bScan(frameDecoder, position))
                    .toList();
        });
    }

    private long pixels() {
        return (long) description.width() * description.height();
    }

    private <T> T whileOpen(Supplier<T> work) {
        return source == null ? work.get() : source.whileOpen(work);
    }

    private BScan bScan(IntFunction<BScan.Builder> frameDecoder, int position) {
        SeriesDescription.Frame frame = frames.get(position);
        return frameDecoder
                .apply(frame.index())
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
                decoded.put(task, bScan(frameDecoder, task - 1));
            } catch (MalformedInputException e) {
                damaged.put(frames.get(task - 1).number(), e);
            }
        });
        TreeMap<Integer, MalformedInputException> losses = new TreeMap<>(damaged);
        if (decoded.isEmpty() || (refuseDamage && !losses.isEmpty())) {
            throw losses.firstEntry().getValue();
        }
        OctVolume.Builder volume = OctVolume.builder(List.copyOf(new TreeMap<>(decoded).values()))
                .details(description.details())
                .localizer(localizer.get())
                .lostBScans(description.lost() + frames.size() - decoded.size());
        description.warnings().forEach(volume::notice);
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
        return count + " of " + (frames.size() + description.lost())
                + " B-scans are damaged and were left out (numbers " + numbers
                + (count > NAMED_LOSSES ? " and more" : "") + " in the file): it "
                + losses.firstEntry().getValue().problem();
    }
}
