package org.octgrader.quality;

/** Pearson's correlation, for a module that depends on no library. */
final class Correlation {
    private Correlation() {}

    /** Returns 0 where either series is flat. */
    static double of(double[] first, double[] second) {
        double sumA = 0;
        double sumB = 0;
        double squaresA = 0;
        double squaresB = 0;
        double products = 0;
        for (int i = 0; i < first.length; i++) {
            sumA += first[i];
            sumB += second[i];
            squaresA += first[i] * first[i];
            squaresB += second[i] * second[i];
            products += first[i] * second[i];
        }
        int count = first.length;
        double variances = (count * squaresA - sumA * sumA) * (count * squaresB - sumB * sumB);
        return (count * products - sumA * sumB) / Math.sqrt(Math.max(1e-9, variances));
    }
}
