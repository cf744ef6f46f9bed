package org.octgrader.io.spi;

import java.util.List;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.SeriesInfo;

/** A series that has been found but not decoded. It holds nothing open, and is safe to share between threads. */
public interface StoredSeries {
    /** Describes the series under the given number. One with no B-scans only contributes its photographs. */
    SeriesInfo describe(int series);

    /**
     * Decodes the series: vitreous at the top, display intensities, and B-scans in a {@link BScanOrder}.
     *
     * @param rawValues whether each B-scan should also carry its {@link BScan#raw()} values
     */
    OctVolume.Builder read(boolean rawValues);

    /** Decodes some B-scans, by their positions among those that {@link #describe} counts, or throws if it cannot. */
    default List<BScan> readBScans(List<Integer> positions) {
        List<BScan> all = read(false).build().bScans();
        if (all.size() != describe(0).bScans()) {
            throw new MalformedInputException("the series", "has damaged B-scans", "Read the whole of it");
        }
        return positions.stream().map(all::get).toList();
    }

    /** Decodes the fundus pictures of the series, the localizer first. */
    default List<Photograph> photographs() {
        return List.of();
    }
}
