package org.octgrader.quality;

/** The curve {@code a + b·u + c·u²} for u from -1 to 1: the tilt and curvature of the eye, too stiff to follow a lesion. */
record Parabola(double a, double b, double c) {
    private static final int REWEIGHTINGS = 4;

    /** Keeps the fit defined when the points are few or bunched together. */
    private static final double RIDGE = 1e-4;

    double at(double u) {
        return a + (b + c * u) * u;
    }

    /** Returns where the middle of one of {@code count} equal columns lies. */
    static double position(int column, int count) {
        return (2.0 * column + 1) / count - 1;
    }

    /** Fits evenly spaced points; those further than {@code tolerance} from the curve count less and less. */
    static Parabola fit(double[] values, double[] weights, double tolerance) {
        double[] robust = weights.clone();
        Parabola curve = leastSquares(values, robust);
        for (int round = 0; round < REWEIGHTINGS; round++) {
            for (int i = 0; i < values.length; i++) {
                double miss = (values[i] - curve.at(position(i, values.length))) / tolerance;
                robust[i] = weights[i] / (1 + miss * miss);
            }
            curve = leastSquares(values, robust);
        }
        return curve;
    }

    private static Parabola leastSquares(double[] values, double[] weights) {
        double[] s = new double[5];
        double[] t = new double[5];
        for (int i = 0; i < values.length; i++) {
            double term = weights[i];
            for (int power = 0; power < s.length; power++) {
                s[power] += term;
                t[power] += term * values[i];
                term *= position(i, values.length);
            }
        }
        // Eliminating the constant leaves two equations in the slope and the curvature.
        double uu = s[2] - s[1] * s[1] / s[0] + RIDGE * s[0];
        double uv = s[3] - s[1] * s[2] / s[0];
        double vv = s[4] - s[2] * s[2] / s[0] + RIDGE * s[0];
        double uy = t[1] - s[1] * t[0] / s[0];
        double vy = t[2] - s[2] * t[0] / s[0];
        double determinant = uu * vv - uv * uv;
        double b = (uy * vv - vy * uv) / determinant;
        double c = (vy * uu - uy * uv) / determinant;
        return new Parabola((t[0] - b * s[1] - c * s[2]) / s[0], b, c);
    }
}
