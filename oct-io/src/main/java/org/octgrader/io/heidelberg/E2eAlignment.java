package org.octgrader.io.heidelberg;

import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Reading;

/**
 * The motion correction of one E2E B-scan. The shown pixel (x, y) is the stored one at
 * {@code (x + shiftX, y + shiftY + shear * (x - width / 2))}.
 */
record E2eAlignment(float shiftX, float shiftY, float shear) {
    static final E2eAlignment NONE = new E2eAlignment(0, 0, 0);

    static E2eAlignment read(Fields record, Reading reading) {
        E2eAlignment alignment = new E2eAlignment(record.f32(12), record.f32(36), record.f32(28));
        if (!(Math.abs(alignment.shiftX) < 1e4 && Math.abs(alignment.shiftY) < 1e4 && Math.abs(alignment.shear) < 10)) {
            reading.warn("a B-scan has a damaged alignment record, and was left unaligned");
            return NONE;
        }
        if (Math.abs(record.f32(4) - 1) + Math.abs(record.f32(8)) + Math.abs(record.f32(32) - 1) > 0.01) {
            reading.warn("the alignment of a B-scan also states a change of scale, which was not applied");
        }
        return alignment;
    }

    /** Cuts a value to the ten bits of mantissa that the software of the vendor works with. */
    static float cutMantissa(float value) {
        return Float.intBitsToFloat(Float.floatToRawIntBits(value) & 0xFFFFE000);
    }

    /** Samples the stored values bilinearly into the frame; what falls outside them is NaN. */
    void resample(float[] stored, int width, LinearFrame frame) {
        if (shiftX == 0 && shiftY == 0 && shear == 0) {
            frame.append(stored, stored.length);
            return;
        }
        int height = stored.length / width;
        int[] rowShift = new int[width];
        float[] down = new float[width];
        for (int x = 0; x < width; x++) {
            double shift = rise(x, width);
            rowShift[x] = (int) Math.floor(shift);
            down[x] = (float) (shift - rowShift[x]);
        }
        float[] row = new float[width];
        for (int y = 0; y < height; y++) {
            resampleRow(stored, y, rowShift, down, row);
            frame.append(row, width);
        }
    }

    private void resampleRow(float[] stored, int y, int[] rowShift, float[] down, float[] row) {
        int width = row.length;
        int height = stored.length / width;
        int columnShift = (int) Math.floor(shiftX);
        float across = shiftX - columnShift;
        for (int x = 0; x < width; x++) {
            int left = x + columnShift;
            int top = y + rowShift[x];
            if (left >= 0 && left < width - 1 && top >= 0 && top < height - 1) {
                row[x] = blend(stored, top * width + left, 1, width, across, down[x]);
            } else if (isInside(left + across, width) && isInside(top + down[x], height)) {
                // Within half a pixel of the edge, the edge pixel stands for its missing neighbour.
                int stepRight = left >= 0 && left < width - 1 ? 1 : 0;
                int stepDown = top >= 0 && top < height - 1 ? width : 0;
                row[x] = blend(
                        stored, Math.max(0, top) * width + Math.max(0, left), stepRight, stepDown, across, down[x]);
            } else {
                row[x] = Float.NaN;
            }
        }
    }

    private static float blend(float[] stored, int at, int stepRight, int stepDown, float across, float down) {
        float upper = stored[at] + across * (stored[at + stepRight] - stored[at]);
        float lower = stored[at + stepDown] + across * (stored[at + stepDown + stepRight] - stored[at + stepDown]);
        return cutMantissa(upper + down * (lower - upper));
    }

    /** Moves a boundary along with the pixels. */
    float[] move(float[] stored) {
        float[] moved = new float[stored.length];
        for (int x = 0; x < moved.length; x++) {
            double from = Math.max(0, Math.min(stored.length - 1, x + (double) shiftX));
            double left = present(stored[(int) from]);
            double row = left + from % 1 * (present(stored[(int) Math.ceil(from)]) - left);
            moved[x] = isInside(x + shiftX, stored.length) ? (float) (row - rise(x, stored.length)) : Float.NaN;
        }
        return moved;
    }

    private double rise(int x, int width) {
        return shiftY + shear * (x - width / 2.0);
    }

    private static boolean isInside(float position, int size) {
        return position >= -0.5f && position < size - 0.5f;
    }

    private static double present(float row) {
        return row < 1e30 ? row : Double.NaN;
    }
}
