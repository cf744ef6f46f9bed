package org.octgrader.io.decode;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;

/**
 * What the paths of its B-scans say of a series.
 *
 * @param pattern null where the paths are missing or fit no pattern
 * @param order the direction in which the B-scans are to step
 * @param reversed whether they are stored the other way round
 * @param step the distance between the lines of a raster, in the unit of the paths; otherwise NaN
 * @param aroundDisc whether there are both lines and circles, as only scans of the optic disc have
 */
public record ScanGeometry(
        @Nullable ScanPattern pattern, BScanOrder order, boolean reversed, double step, boolean aroundDisc) {
    private static final double PARALLEL_SINE = 0.02;
    private static final double SAME_MIDPOINT = 0.02;

    /** Takes paths by the number of their B-scan, so that a lost one does not stretch the step. Y runs down. */
    public static ScanGeometry of(Map<Integer, ScanPath> paths) {
        TreeMap<Integer, ScanPath.Line> lines = new TreeMap<>();
        paths.forEach((number, path) -> {
            if (path instanceof ScanPath.Line line) {
                lines.put(number, line);
            }
        });
        if (lines.isEmpty()) {
            return unordered(paths.isEmpty() ? null : ScanPattern.CIRCLE);
        }
        if (lines.size() < paths.size()) {
            return new ScanGeometry(null, BScanOrder.AS_STORED, false, Double.NaN, true);
        }
        ScanPath.Line first = lines.firstEntry().getValue();
        double alongX = (first.end().x() - first.start().x()) / first.length();
        double alongY = (first.end().y() - first.start().y()) / first.length();
        boolean parallel = lines.values().stream().allMatch(line -> {
            double cross = (line.end().x() - line.start().x()) * alongY
                    - (line.end().y() - line.start().y()) * alongX;
            return Math.abs(cross) < PARALLEL_SINE * line.length();
        });
        if (!parallel) {
            boolean star = lines.values().stream()
                    .allMatch(line -> midpoint(line).distanceTo(midpoint(first)) < SAME_MIDPOINT * first.length());
            return unordered(star ? ScanPattern.RADIAL : null);
        }
        // The normal points up the fundus for horizontal lines, and to the right for vertical ones.
        boolean horizontal = Math.abs(alongX) >= Math.abs(alongY);
        double side = Math.signum(horizontal ? alongX : alongY);
        double[] offsets = lines.values().stream()
                .mapToDouble(line ->
                        side * (midpoint(line).x() * alongY - midpoint(line).y() * alongX))
                .toArray();
        double span = offsets[offsets.length - 1] - offsets[0];
        if (Arrays.stream(offsets).allMatch(offset -> Math.abs(offset - offsets[0]) < 1e-4 * first.length())) {
            return unordered(ScanPattern.LINE);
        }
        if (IntStream.range(1, offsets.length).anyMatch(i -> (offsets[i] - offsets[i - 1]) * span < 0)) {
            return unordered(ScanPattern.RASTER);
        }
        return new ScanGeometry(
                ScanPattern.RASTER,
                horizontal ? BScanOrder.INFERIOR_TO_SUPERIOR : BScanOrder.LEFT_TO_RIGHT,
                span < 0,
                Math.abs(span) / ((double) lines.lastKey() - lines.firstKey()),
                false);
    }

    /** Returns a line, or a circle round the second point; nothing where the points are equal or not finite. */
    public static Optional<ScanPath> path(boolean circle, double x1, double y1, double x2, double y2) {
        ScanPath.Point start = new ScanPath.Point(x1, y1);
        ScanPath.Point other = new ScanPath.Point(x2, y2);
        ScanPath path = circle ? new ScanPath.Circle(start, other) : new ScanPath.Line(start, other);
        return path.length() > 0 && path.length() < 1e6 ? Optional.of(path) : Optional.empty();
    }

    /** Returns a path in mm in the pixels of a localizer; null where there is no path or no scale. */
    public static @Nullable ScanPath inPixels(@Nullable ScanPath path, double mmPerColumn, double mmPerRow) {
        return path != null && mmPerColumn > 0 && mmPerRow > 0
                ? path.map(point -> new ScanPath.Point(point.x() / mmPerColumn, point.y() / mmPerRow))
                : null;
    }

    /** Sets the order of a series, and its pattern: the one that the file states, or else the one found here. */
    public void applyTo(SeriesPlan plan, @Nullable ScanPattern stated) {
        plan.details().pattern(stated == null ? pattern : stated);
        if (aroundDisc) {
            plan.details().region(ScanRegion.OPTIC_DISC);
        }
        plan.order(order, reversed);
    }

    private static ScanGeometry unordered(@Nullable ScanPattern pattern) {
        return new ScanGeometry(pattern, BScanOrder.AS_STORED, false, Double.NaN, false);
    }

    private static ScanPath.Point midpoint(ScanPath.Line line) {
        return new ScanPath.Point(
                (line.start().x() + line.end().x()) / 2,
                (line.start().y() + line.end().y()) / 2);
    }
}
