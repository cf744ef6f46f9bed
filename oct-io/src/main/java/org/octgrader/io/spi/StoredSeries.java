package org.octgrader.io.spi;

import java.util.List;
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

    /** Decodes the fundus pictures of the series, the localizer first. */
    default List<Photograph> photographs() {
        return List.of();
    }
}
