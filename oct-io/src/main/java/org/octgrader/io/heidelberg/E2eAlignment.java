package org.octgrader.io.heidelberg;

import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Reading;
import org.octgrader.notice.NoticeCode;

/**
 * The motion correction of one E2E B-scan. The shown pixel (x, y) is the stored one at
 * {@code (x + shiftX, y + shiftY + shear * (x - width / 2))}.
 */
record E2eAlignment(float shiftX, float shiftY, float shear) {
    static final E2eAlignment NONE = new E2eAlignment(0, 0, 0);

    static E2eAlignment read(Fields record, Reading reading) {
        E2eAlignment alignment = new E2eAlignment(record.f32(12), record.f32(36), record.f32(28));
        if (!(Math.abs(alignment.shiftX) < 1e4 && Math.abs(alignment.shiftY) < 1e4 && Math.abs(alignment.shear) < 10)) {
            reading.warn(NoticeCode.DETAIL_UNUSABLE, "a B-scan has a damaged alignment record, and was left unaligned");
            return NONE;
        }
        if (Math.abs(record.f32(4) - 1) + Math.abs(record.f32(8)) + Math.abs(record.f32(32) - 1) > 0.01) {
            reading.warn(
                    NoticeCode.DETAIL_UNUSABLE,
                    "the alignment of a B-scan also states a change of scale, which was not applied");
        }
        return alignment;
    }

    boolean moves() {
        return shiftX != 0 || shiftY != 0 || shear != 0;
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

    double rise(int x, int width) {
        return shiftY + shear * (x - width / 2.0);
    }

    static boolean isInside(float position, int size) {
        return position >= -0.5f && position < size - 0.5f;
    }

    private static double present(float row) {
        return row < 1e30 ? row : Double.NaN;
    }
}
