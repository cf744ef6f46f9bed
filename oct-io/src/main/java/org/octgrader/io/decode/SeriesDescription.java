package org.octgrader.io.decode;

import java.util.List;
import org.octgrader.notice.Notice;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.SeriesInfo;
import org.octgrader.scan.Spacing;

/**
 * What is known of a series before its pixels are decoded. Immutable.
 *
 * @param frames in the order that the volume is to have
 * @param lost how many more the file announces and does not hold
 */
record SeriesDescription(
        int width, int height, List<Frame> frames, int lost, ScanDetails details, List<Notice> warnings) {
    /**
     * One B-scan.
     *
     * @param index its position in stored order, by which its reader decodes it
     * @param number the number that the file gives it
     */
    record Frame(int index, int number, Spacing spacing) {}

    SeriesDescription {
        frames = List.copyOf(frames);
        warnings = List.copyOf(warnings);
    }

    SeriesInfo toInfo(int series) {
        return new SeriesInfo(
                series,
                frames.size(),
                width,
                height,
                frames.isEmpty() ? Spacing.UNKNOWN : frames.get(0).spacing(),
                details,
                warnings.stream().map(Notice::text).toList());
    }
}
