package org.octgrader.io.decode;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Compares B-scans, for formats that do not say how their frames are laid out. */
public final class Similarity {
    private Similarity() {}

    /** Returns the correlation of the mean A-scans of two planes with a row for each A-scan. Averaging drops speckle. */
    public static double ofDepthProfiles(Plane one, Plane other) {
        double[] first = centredProfile(one);
        double[] second = centredProfile(other);
        double norm = Math.sqrt(dot(first, first) * dot(second, second));
        return norm > 0 ? dot(first, second) / norm : 0;
    }

    private static double[] centredProfile(Plane aScans) {
        double[] sums = new double[aScans.width()];
        for (int i = 0; i < aScans.width() * aScans.height(); i++) {
            sums[i % sums.length] += aScans.get(i);
        }
        double mean = Arrays.stream(sums).sum() / sums.length;
        return Arrays.stream(sums).map(sum -> sum - mean).toArray();
    }

    private static double dot(double[] one, double[] other) {
        return IntStream.range(0, one.length)
                .mapToDouble(i -> one[i] * other[i])
                .sum();
    }
}
