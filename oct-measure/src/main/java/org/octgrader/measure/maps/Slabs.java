package org.octgrader.measure.maps;

import java.nio.ByteBuffer;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.Layer;
import org.octgrader.scan.GreyImage;

/** What each column of one B-scan adds to the en-face maps. NaN is not measured. Immutable. */
public final class Slabs {
    /** Exports fill the corners of a tilted B-scan with white. */
    private static final int PADDING = 240;

    private final ByteBuffer pixels;
    private final int width;
    private final int height;
    private final float rowUm;
    private final float[] ilm;
    private final float[] rpe;
    private final float[] bm;

    /** Takes a B-scan's picture, its boundaries, and the depth of a row. */
    public Slabs(GreyImage image, Boundaries boundaries, double rowUm) {
        pixels = image.pixels();
        width = image.width();
        height = image.height();
        this.rowUm = (float) rowUm;
        ilm = boundaries.toArray(Layer.ILM);
        rpe = boundaries.toArray(Layer.RPE);
        bm = boundaries.toArray(Layer.BM);
    }

    /** From the ILM to Bruch's membrane. */
    public float thicknessUm(int x) {
        return bm[x] >= ilm[x] ? (bm[x] - ilm[x]) * rowUm : Float.NaN;
    }

    /** From the pigment epithelium to Bruch's membrane. */
    public float gapUm(int x) {
        return (bm[x] - rpe[x]) * rowUm;
    }

    /** The grey level under the surface, where the nerve fibres and the ganglion cells lie, over that of the retina. */
    public float innerGrey(int x) {
        return meanGrey(x, ilm[x] + 12 / rowUm, ilm[x] + Math.min(90, 0.45f * thicknessUm(x)) / rowUm) / retinaGrey(x);
    }

    /** The grey level of the outer bands. */
    public float shadows(int x) {
        return meanGrey(x, bm[x] - 70 / rowUm, bm[x]);
    }

    /** The grey level from 65 to 400 micrometres below Bruch's membrane, in percent of that of the retina. */
    public float lightBelow(int x) {
        int end = Math.min(height, Math.round(bm[x] + 400 / rowUm));
        while (end > 0 && (pixels.get((end - 1) * width + x) & 0xFF) >= PADDING) {
            end--;
        }
        return 100 * meanGrey(x, bm[x] + 65 / rowUm, end) / retinaGrey(x);
    }

    private float retinaGrey(int x) {
        return Math.max(1, meanGrey(x, ilm[x], bm[x]));
    }

    private float meanGrey(int x, float from, float to) {
        int first = Math.max(0, Math.round(from));
        int end = Math.min(height, Math.round(to));
        if (Float.isNaN(from + to) || end <= first) {
            return Float.NaN;
        }
        int sum = 0;
        for (int y = first; y < end; y++) {
            sum += pixels.get(y * width + x) & 0xFF;
        }
        return (float) sum / (end - first);
    }
}
