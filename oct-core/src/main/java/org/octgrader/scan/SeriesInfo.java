package org.octgrader.scan;

import java.util.List;

/**
 * What a file says of one of its series, known without decoding pixels. Immutable.
 *
 * @param series the position of the series in its file, from 0
 * @param bScans how many B-scans were found; reading may show that some are damaged
 * @param width A-scans in each B-scan
 * @param height samples in depth
 * @param spacing the physical size of a voxel
 * @param details eye, pattern, device, time and patient
 * @param warnings what is wrong with the file or had to be assumed, so far; no patient details
 */
public record SeriesInfo(
        int series, int bScans, int width, int height, Spacing spacing, ScanDetails details, List<String> warnings) {
    /** Copies the warnings. */
    public SeriesInfo {
        warnings = List.copyOf(warnings);
    }

    @Override
    public String toString() {
        return "series " + series + ": " + summary(bScans, width, height, details);
    }

    static String summary(int bScans, int width, int height, ScanDetails details) {
        String known = details.toString();
        return bScans + (bScans == 1 ? " B-scan of " : " B-scans of ") + width + " x " + height
                + (known.isEmpty() ? "" : ", " + known);
    }
}
