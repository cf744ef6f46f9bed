package org.octgrader.scan;

import java.util.Arrays;
import java.util.List;

/** What the values of a B-scan mean, and so how they become the grey levels that models take. Immutable. */
public sealed interface IntensityScale {
    /** Grey levels from 0 to 255, as the viewer of the vendor shows them. */
    IntensityScale DISPLAY_8_BIT = new Window(0, 255);

    /** Linear intensities from 0 to 1, as Spectralis stores them, shown with its default curve. */
    Linear SPECTRALIS = new Linear(1);

    /** Returns the grey level of a value, from 0 to 255. NaN is black. */
    int grey(float value);

    /**
     * Returns a window for logarithmic values with no known one. It makes the noise floor black and gives the
     * brightest 0.1% of the pixels the level that they have in a typical Spectralis export, 230 or more.
     *
     * @param samples one or more B-scans of the volume
     */
    static Window fittedTo(List<RawImage> samples) {
        return WindowFit.of(samples);
    }

    /**
     * Values that are already logarithmic, such as decibels or grey levels, spread evenly over the grey levels.
     *
     * @param black the value shown as 0
     * @param white the value shown as 255; below {@code black} for a black-on-white picture
     */
    record Window(double black, double white) implements IntensityScale {
        /** Checks that the ends are finite and differ. */
        public Window {
            if (!Double.isFinite(white - black) || white == black) {
                throw new IllegalArgumentException("Not a window: " + black + " to " + white);
            }
        }

        @Override
        public int grey(float value) {
            return Math.max(0, Math.min(255, (int) ((value - black) * 255 / (white - black) + 0.5)));
        }
    }

    /**
     * Linear intensities, shown with the curve of Spectralis exports: {@code floor(30.776117 ln(1 + 4096 v) +
     * 0.001931)}, where v is the value over {@code white}, cut to 10 bits of mantissa. Above 1e30 is no data, and black.
     *
     * @param white the intensity shown as 255
     */
    record Linear(float white) implements IntensityScale {
        private static final int DROPPED_BITS = 13;
        private static final byte[] GREY_BY_LEADING_BITS = tabulate();

        /** Checks that white is positive and finite. */
        public Linear {
            if (!(white > 0) || Float.isInfinite(white)) {
                throw new IllegalArgumentException("Not a positive intensity: " + white);
            }
        }

        @Override
        public int grey(float value) {
            float relative = white == 1 ? value : value / white;
            return GREY_BY_LEADING_BITS[Float.floatToRawIntBits(relative) >>> DROPPED_BITS] & 0xFF;
        }

        private static byte[] tabulate() {
            byte[] table = new byte[1 << (Integer.SIZE - DROPPED_BITS)];
            int one = Float.floatToIntBits(1) >>> DROPPED_BITS;
            for (int i = Float.floatToIntBits(1e-6f) >>> DROPPED_BITS; i < one; i++) {
                double level = 30.776117 * Math.log1p(4096.0 * Float.intBitsToFloat(i << DROPPED_BITS)) + 0.001931;
                table[i] = (byte) Math.min(255, (int) level);
            }
            Arrays.fill(table, one, Float.floatToIntBits(1e30f) >>> DROPPED_BITS, (byte) 255);
            return table;
        }
    }
}
