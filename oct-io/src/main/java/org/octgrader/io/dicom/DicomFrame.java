package org.octgrader.io.dicom;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.octgrader.io.decode.ScanGeometry;
import org.octgrader.scan.ScanPath;

/**
 * One frame and what the functional groups say of it.
 *
 * @param index its position in its file
 */
record DicomFrame(DicomFile file, DicomPixels pixels, int index) {
    /** Stack, then place in the stack, then place of the file in the series; stored order settles the rest. */
    static final Comparator<DicomFrame> STATED_ORDER = Comparator.comparing(
                    DicomFrame::stack, Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
            .thenComparingInt(DicomFrame::inStackPosition)
            .thenComparingInt(frame -> frame.file.attributes().unsigned(Tag.CONCATENATION_FRAME_OFFSET, 0))
            .thenComparingInt(DicomFrame::instanceNumber);

    String stack() {
        return holder(Tag.FRAME_CONTENT, Tag.STACK_ID).text(Tag.STACK_ID);
    }

    /** Counts from 1; 0 is not stated. */
    int inStackPosition() {
        return holder(Tag.FRAME_CONTENT, Tag.IN_STACK_POSITION).unsigned(Tag.IN_STACK_POSITION, 0);
    }

    int instanceNumber() {
        return (int) file.attributes().number(Tag.INSTANCE_NUMBER, 0);
    }

    /** Returns a value of the pixel measures in mm, or NaN. */
    double measure(Tag tag, int position) {
        return holder(Tag.PIXEL_MEASURES, tag).number(tag, position);
    }

    /** Returns the position along the normal of the frame in mm, or NaN. */
    double planeOffset() {
        double[] at = holder(Tag.PLANE_POSITION, Tag.POSITION).numbers(Tag.POSITION);
        double[] axes = holder(Tag.PLANE_ORIENTATION, Tag.ORIENTATION).numbers(Tag.ORIENTATION);
        if (at.length != 3 || axes.length != 6) {
            return Double.NaN;
        }
        return at[0] * (axes[1] * axes[5] - axes[2] * axes[4])
                + at[1] * (axes[2] * axes[3] - axes[0] * axes[5])
                + at[2] * (axes[0] * axes[4] - axes[1] * axes[3]);
    }

    String localizerUid() {
        DataSet location = holder(Tag.FRAME_LOCATION, Tag.REFERENCED_INSTANCE);
        return (location.has(Tag.REFERENCED_INSTANCE)
                        ? location
                        : holder(Tag.REFERENCED_IMAGE, Tag.REFERENCED_INSTANCE))
                .text(Tag.REFERENCED_INSTANCE);
    }

    boolean isEnFace() {
        return holder(Tag.FRAME_LOCATION, Tag.PATH_KIND).text(Tag.PATH_KIND).equals("TRANSVERSE");
    }

    /** The coordinates are pairs of row and column: two for a line, or one for each A-scan. */
    Optional<ScanPath> path() {
        float[] pairs = holder(Tag.FRAME_LOCATION, Tag.REFERENCE_COORDINATES).floats(Tag.REFERENCE_COORDINATES);
        int points = pairs.length / 2;
        if (points < 2) {
            return Optional.empty();
        }
        double centreX =
                IntStream.range(0, points).mapToDouble(i -> pairs[2 * i + 1]).sum() / points;
        double centreY =
                IntStream.range(0, points).mapToDouble(i -> pairs[2 * i]).sum() / points;
        double endX = pairs[2 * points - 1];
        double endY = pairs[2 * points - 2];
        boolean closed =
                Math.hypot(endX - pairs[1], endY - pairs[0]) < Math.hypot(centreX - pairs[1], centreY - pairs[0]);
        return ScanGeometry.path(closed, pairs[1], pairs[0], closed ? centreX : endX, closed ? centreY : endY);
    }

    DataSet holder(Tag group, Tag tag) {
        return file.holder(index, group, tag);
    }
}
