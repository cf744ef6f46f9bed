package org.octgrader.io.heidelberg;

/**
 * The 16-bit floats of an E2E B-scan: no sign, six bits of exponent biased by 63, then ten of mantissa in their plain
 * order. They rise with their values.
 */
final class E2eWords {
    static final int NO_DATA = 0xFFFF;

    private static final int MANTISSAS = 1 << 10;
    private static final int DROPPED_BITS = 13;
    private static final int BIAS_DIFFERENCE = 127 - 63;

    private E2eWords() {}

    static float value(int word) {
        return word < MANTISSAS || word == NO_DATA
                ? 0
                : Float.intBitsToFloat((word + BIAS_DIFFERENCE * MANTISSAS) << DROPPED_BITS);
    }

    /** Cuts a value to the ten bits of mantissa that the software of the vendor works with. */
    static float cutMantissa(float value) {
        return Float.intBitsToFloat(Float.floatToRawIntBits(value) & (-1 << DROPPED_BITS));
    }

    /** Returns the value of every word times a gain, cut, and at most 1. */
    static float[] valuesAt(float gain) {
        // Each B-scan has its own gain. A step of the exponent doubles a value exactly, so only one need be worked out.
        float[] octave = new float[MANTISSAS];
        for (int mantissa = 0; mantissa < MANTISSAS; mantissa++) {
            octave[mantissa] = cutMantissa(value(MANTISSAS + mantissa) * gain);
        }
        float[] values = new float[NO_DATA + 1];
        for (int first = MANTISSAS; first < NO_DATA; first += MANTISSAS) {
            System.arraycopy(octave, 0, values, first, MANTISSAS);
            for (int at = first + MANTISSAS - 1; at >= first && values[at] > 1; at--) {
                values[at] = 1;
            }
            twice(octave);
        }
        values[NO_DATA] = 0;
        return values;
    }

    private static void twice(float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] *= 2;
        }
    }
}
