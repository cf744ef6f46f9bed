package org.octgrader.io.array;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;

/**
 * Which axis of an array is which. No array format states it, so it is told from the pixels and the spacing.
 *
 * @param usual whether they are in the usual order
 * @param evident whether the pixels show which axis is depth
 */
record AxisRoles(Axis aScans, Axis depth, Axis bScans, boolean usual, boolean evident) {
    private static final int GRID = 32;
    private static final double CLEAR_LEAD = 3;

    /** Takes the usual order on trust. */
    static AxisRoles usual(VoxelArray array) {
        return new AxisRoles(
                array.axes().get(0), array.axes().get(1), array.axes().get(2), true, true);
    }

    static AxisRoles find(VoxelArray array) {
        List<Axis> axes = array.axes();
        // Each A-scan crosses the same layers, so the mean brightness changes far more with depth than along the
        // others.
        double[] change = varianceOfMeans(array);
        OptionalInt byPixels = IntStream.range(0, 3)
                .filter(axis -> change[axis] > CLEAR_LEAD * Math.max(change[(axis + 1) % 3], change[(axis + 2) % 3]))
                .findFirst();
        int depth = byPixels.orElse(axes.get(1).size() > 1 ? 1 : 0);
        Axis faster = axes.get(depth == 0 ? 1 : 0);
        Axis slower = axes.get(depth == 2 ? 1 : 2);
        // B-scans lie further apart than A-scans, and there are fewer of them.
        boolean spaced =
                faster.millimetres() > 0 && slower.millimetres() > 0 && Math.min(faster.size(), slower.size()) > 1;
        boolean swapped = spaced ? faster.millimetres() > 1.2 * slower.millimetres() : faster.size() < slower.size();
        return new AxisRoles(
                swapped ? slower : faster,
                axes.get(depth),
                swapped ? faster : slower,
                depth == 1 && !swapped,
                byPixels.isPresent());
    }

    /** Returns the warning that the guess deserves, if any. */
    Optional<Notice> notice() {
        String guess = "the file does not say which axis is which, and was taken as " + bScans.size() + " B-scans of "
                + aScans.size() + " A-scans, " + depth.size() + " deep";
        boolean spacingAgrees = depth.millimetres() < aScans.millimetres();
        if (usual && spacingAgrees) {
            return Optional.empty();
        }
        return Optional.of(
                new Notice(usual && evident ? NoticeCode.DETAIL_ASSUMED : NoticeCode.GEOMETRY_GUESSED, guess));
    }

    /** Samples a sparse grid, and returns for each axis how much the mean of a slice across it varies. */
    private static double[] varianceOfMeans(VoxelArray array) {
        List<Axis> axes = array.axes();
        int[] byStride = IntStream.range(0, 3)
                .boxed()
                .sorted(Comparator.comparingLong(axis -> axes.get(axis).stride()))
                .mapToInt(axis -> axis)
                .toArray();
        Axis row = axes.get(byStride[0]);
        Axis middle = axes.get(byStride[1]);
        Axis slowest = axes.get(byStride[2]);
        double[][] sums = new double[3][];
        Arrays.setAll(sums, axis -> new double[Math.min(GRID, axes.get(axis).size())]);
        double[] alongRow = sums[byStride[0]];
        double[] alongMiddle = sums[byStride[1]];
        double[] alongSlowest = sums[byStride[2]];
        for (int k = 0; k < alongSlowest.length; k++) {
            for (int j = 0; j < alongMiddle.length; j++) {
                ByteBuffer values =
                        array.read(place(slowest, k) + place(middle, j), (row.size() - 1) * row.stride() + 1);
                for (int i = 0; i < alongRow.length; i++) {
                    float value = array.type().get(values, (int) place(row, i) * array.type().bytes);
                    // NaN and huge values mark where there is no data.
                    double known = Math.abs(value) < 1e30 ? value : 0;
                    alongRow[i] += known;
                    alongMiddle[j] += known;
                    alongSlowest[k] += known;
                }
            }
        }
        return Stream.of(sums).mapToDouble(AxisRoles::varianceOfMeans).toArray();
    }

    /** The result is on one scale for all axes: a slice holds the fewer samples, the more slices there are. */
    private static double varianceOfMeans(double[] sums) {
        double mean = Arrays.stream(sums).average().orElse(0);
        return sums.length
                * Arrays.stream(sums).map(sum -> (sum - mean) * (sum - mean)).sum();
    }

    private static long place(Axis axis, int step) {
        return (2L * step + 1) * axis.size() / (2L * Math.min(GRID, axis.size())) * axis.stride();
    }
}
