package org.octgrader.io.array;

import java.util.ArrayList;
import java.util.List;
import org.octgrader.io.spi.ScanSource;

/**
 * One axis of an array.
 *
 * @param stride voxels from one index to the next
 * @param millimetres the spacing; NaN where it is unknown
 */
record Axis(int size, long stride, double millimetres) {
    /**
     * Returns the three axes of an array, the fastest first. Those of size 1 are dropped where there are more, and added
     * where there are fewer.
     *
     * @param sizes the fastest first
     * @param millimetres for as many axes as state it
     */
    static List<Axis> of(ScanSource source, long[] sizes, double[] millimetres) {
        List<Axis> axes = new ArrayList<>();
        long stride = 1;
        for (int i = 0; i < sizes.length; i++) {
            if (sizes[i] < 1 || sizes[i] > 1 << 16 || stride > 1L << 40) {
                throw source.malformed("states an array that is empty, or larger than any scan");
            }
            // Libraries write a spacing of exactly 1 where they were given none.
            double spacing =
                    i < millimetres.length && millimetres[i] > 0 && millimetres[i] != 1 ? millimetres[i] : Double.NaN;
            axes.add(new Axis((int) sizes[i], stride, spacing));
            stride *= sizes[i];
        }
        for (int i = axes.size() - 1; i >= 0; i--) {
            if (axes.size() > 3 && axes.get(i).size() == 1) {
                axes.remove(i);
            }
        }
        if (axes.size() > 3 || axes.size() < 2) {
            throw source.unsupported(
                    "holds an array of " + axes.size() + " dimensions",
                    "Save one grey volume, as B-scans x depth x A-scans");
        } else if (axes.size() == 2) {
            axes.add(new Axis(1, stride, Double.NaN));
        }
        return axes;
    }

    static long voxels(List<Axis> axes) {
        return axes.stream().mapToLong(Axis::size).reduce(1, (one, other) -> one * other);
    }
}
