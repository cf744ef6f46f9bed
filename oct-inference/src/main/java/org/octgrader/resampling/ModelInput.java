package org.octgrader.resampling;

import java.nio.FloatBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.octgrader.quality.RetinaBand;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;

/**
 * How a B-scan becomes a model's input, in training and in grading alike. Immutable and safe to share between threads.
 *
 * @param width the input's columns; with a resolution, those of the bundle's test image only
 * @param height the input's rows, likewise
 * @param resolution the pixel size for a model that takes any size of input, or null to resize to width and height
 * @param framing which part of the B-scan is shown
 * @param filter how it is resampled
 * @param mean for each channel, what is subtracted from the intensities once they are scaled to 0..1
 * @param deviation for each channel, what the difference is divided by
 */
public record ModelInput(
        int width,
        int height,
        @Nullable Resolution resolution,
        Framing framing,
        Filter filter,
        List<Double> mean,
        List<Double> deviation) {
    /**
     * The size of a pixel.
     *
     * @param aScanMm between columns, in millimetres
     * @param depthMm between rows, in millimetres
     */
    public record Resolution(double aScanMm, double depthMm) {}

    /** Checks the values, and copies the lists. */
    public ModelInput {
        Resampler.checkSize(width, height);
        mean = List.copyOf(mean);
        deviation = List.copyOf(deviation);
        if (mean.isEmpty()
                || mean.size() != deviation.size()
                || deviation.stream().anyMatch(value -> !(value > 0))) {
            throw new IllegalArgumentException("Each channel needs a mean and a positive deviation");
        }
        if (resolution != null && framing != Framing.WHOLE) {
            throw new IllegalArgumentException("A physical resolution needs the framing WHOLE");
        }
    }

    /** Returns the number of channels; each holds the same grey picture. */
    public int channels() {
        return mean.size();
    }

    /** Returns the picture that the model is shown. */
    public GreyImage frame(BScan scan) {
        return frame(scan, RetinaBand.locate(scan.image())).picture();
    }

    /** Returns the picture that the model is shown and the way back from it, where the scan's band is already known. */
    public Frame frame(BScan scan, RetinaBand band) {
        if (framing != Framing.WHOLE) {
            RetinaWindow window = window(scan, band);
            return new Frame(window.cut(width, height, filter), window.unframing(scan.height()));
        }
        Resampler resampler = resolution == null
                ? Resampler.toSize(width, height, filter)
                : Resampler.toResolution(resolution.aScanMm(), resolution.depthMm(), filter);
        int columns = scan.width();
        int rows = scan.height();
        return new Frame(
                resampler.resample(scan).image(),
                picture -> Resampler.resize(picture, columns, rows, Filter.ANTIALIASED_BILINEAR));
    }

    private RetinaWindow window(BScan scan, RetinaBand band) {
        return framing == Framing.RETINA ? RetinaWindow.ofFixedDepth(scan, band) : RetinaWindow.scaled(scan, band);
    }

    /** Appends a frame's normalised values to a buffer, channel by channel and row by row. */
    public void normalise(GreyImage frame, FloatBuffer target) {
        byte[] pixels = frame.toArray();
        float[] table = new float[256];
        float[] row = new float[frame.width()];
        for (int channel = 0; channel < channels(); channel++) {
            for (int level = 0; level < table.length; level++) {
                table[level] = (float) ((level / 255.0 - mean.get(channel)) / deviation.get(channel));
            }
            for (int start = 0; start < pixels.length; start += row.length) {
                for (int x = 0; x < row.length; x++) {
                    row[x] = table[pixels[start + x] & 0xFF];
                }
                target.put(row);
            }
        }
    }
}
