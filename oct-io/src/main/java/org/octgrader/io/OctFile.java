package org.octgrader.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.SeriesInfo;

/**
 * A file or folder whose series have been found but not decoded; see {@link OctFiles#open(Path)}. Reading one series at a
 * time keeps memory low, and a damaged series does not cost the others. It holds no file open and is thread-safe.
 */
public final class OctFile {
    private static final int NAMED_SERIES = 12;

    private final String name;
    private final String format;
    private final List<StoredSeries> stored;
    private final List<StoredSeries> withBScans = new ArrayList<>();
    private final List<SeriesInfo> series = new ArrayList<>();

    OctFile(String name, String format, List<StoredSeries> stored) {
        this.name = name;
        this.format = format;
        this.stored = List.copyOf(stored);
        for (StoredSeries one : stored) {
            SeriesInfo info = one.describe(series.size());
            if (info.bScans() > 0) {
                withBScans.add(one);
                series.add(info);
            }
        }
    }

    /** Returns the name of the format, for people. */
    public String format() {
        return format;
    }

    /**
     * Returns the series that have B-scans, numbered from 0; there is at least one.
     *
     * @throws UnsupportedInputException if the file has no B-scans, as one with photographs alone
     */
    public List<SeriesInfo> series() {
        if (series.isEmpty()) {
            throw new UnsupportedInputException(
                    name,
                    "holds no B-scans, only photographs or patient and study records",
                    "Give the file that has the OCT series");
        }
        return List.copyOf(series);
    }

    /**
     * Decodes the only series.
     *
     * @throws UnsupportedInputException if there are several; the message lists them
     */
    public OctVolume read() {
        if (series().size() > 1) {
            throw new UnsupportedInputException(
                    name,
                    "holds " + series.size() + " series " + listing(),
                    "Choose one with OctFiles.read(path, series), or take all with OctFiles.readAll");
        }
        return read(0);
    }

    /** Decodes one series, by its number in {@link #series()}. */
    public OctVolume read(int number) {
        return stored(number).read(false).series(number).build();
    }

    /**
     * Decodes only some B-scans of a series. Where none of the series is damaged, they are those at the same positions
     * in {@link #read(int)}. Warnings are not given.
     *
     * @param positions each from 0 to below {@link SeriesInfo#bScans()}
     * @throws org.octgrader.errors.MalformedInputException if one of them is damaged
     */
    public List<BScan> readBScans(int number, List<Integer> positions) {
        StoredSeries one = stored(number);
        positions.forEach(
                position -> Objects.checkIndex(position, series.get(number).bScans()));
        return one.readBScans(positions);
    }

    /** Decodes every series. */
    public List<OctVolume> readAll() {
        Limits.checkHeap(
                name,
                series().stream()
                        .mapToLong(info -> (long) info.bScans() * info.width() * info.height())
                        .sum());
        return series.stream().map(info -> read(info.series())).toList();
    }

    /** Decodes one series with the {@link BScan#raw()} values of each B-scan, which takes five times the memory. */
    public OctVolume readWithRawValues(int number) {
        return stored(number).read(true).series(number).build();
    }

    /** Decodes every fundus picture of one series, the localizer first. */
    public List<Photograph> photographs(int number) {
        return stored(number).photographs();
    }

    /** Decodes every fundus picture of the file, those taken without B-scans included. */
    public List<Photograph> photographs() {
        return stored.stream().flatMap(one -> one.photographs().stream()).toList();
    }

    private StoredSeries stored(int number) {
        if (number < 0 || number >= series().size()) {
            throw new UnsupportedInputException(name, "has no series " + number, "Choose from " + listing());
        }
        return withBScans.get(number);
    }

    private String listing() {
        return series.stream()
                .limit(NAMED_SERIES)
                .map(SeriesInfo::toString)
                .collect(Collectors.joining("; ", "(", series.size() > NAMED_SERIES ? "; and more)" : ")"));
    }

    @Override
    public String toString() {
        return "OctFile[" + format + " " + listing() + "]";
    }
}
