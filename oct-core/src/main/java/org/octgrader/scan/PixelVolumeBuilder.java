package org.octgrader.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;

/**
 * Makes a volume of pixels in memory; see {@link OctVolume#fromPixels}. Each array is copied when it is added, so the
 * caller can fill it again. Not thread-safe.
 */
public final class PixelVolumeBuilder {
    private final int columns;
    private final int rows;
    private final IntensityScale scale;
    private final Orientation orientation;
    private final List<GreyImage> images = new ArrayList<>();
    private Spacing spacing = Spacing.UNKNOWN;
    private ScanDetails details = ScanDetails.builder().build();

    PixelVolumeBuilder(int columns, int rows, IntensityScale scale, Orientation orientation) {
        if (columns < 1 || rows < 1) {
            throw new IllegalArgumentException("Not the size of a B-scan: " + columns + " x " + rows);
        }
        this.columns = columns;
        this.rows = rows;
        this.scale = Objects.requireNonNull(scale, "The intensity scale is required");
        this.orientation = Objects.requireNonNull(orientation, "The orientation is required");
    }

    /** Adds the next B-scan, of unsigned 8-bit values. */
    public PixelVolumeBuilder add(byte[] pixels) {
        return add(pixels.length, i -> pixels[i] & 0xFF);
    }

    /** Adds the next B-scan, of unsigned 16-bit values. */
    public PixelVolumeBuilder add(short[] pixels) {
        return add(pixels.length, i -> pixels[i] & 0xFFFF);
    }

    /** Adds the next B-scan; NaN marks no data. */
    public PixelVolumeBuilder add(float[] pixels) {
        return add(pixels.length, i -> pixels[i]);
    }

    private PixelVolumeBuilder add(int length, IntToDoubleFunction values) {
        GreyImage.checkSize(columns, rows, length);
        boolean rowsAreAScans =
                orientation == Orientation.VITREOUS_AT_LEFT || orientation == Orientation.VITREOUS_AT_RIGHT;
        int width = rowsAreAScans ? rows : columns;
        int height = length / width;
        byte[] grey = new byte[length];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int index = switch (orientation) {
                    case VITREOUS_AT_TOP -> y * columns + x;
                    case VITREOUS_AT_BOTTOM -> (height - 1 - y) * columns + x;
                    case VITREOUS_AT_LEFT -> x * columns + y;
                    case VITREOUS_AT_RIGHT -> x * columns + height - 1 - y;
                };
                grey[y * width + x] = (byte) scale.grey((float) values.applyAsDouble(index));
            }
        }
        images.add(GreyImage.adopt(width, height, grey));
        return this;
    }

    /** Sets the physical size of a voxel; unknown by default. */
    public PixelVolumeBuilder spacing(Spacing spacing) {
        this.spacing = spacing;
        return this;
    }

    /** Sets the eye, pattern, device, time and patient; unknown by default. */
    public PixelVolumeBuilder details(ScanDetails details) {
        this.details = details;
        return this;
    }

    /** Returns the volume, which needs at least one B-scan. */
    public OctVolume build() {
        return OctVolume.builder(
                        images.stream().map(image -> BScan.of(image, spacing)).toList())
                .details(details)
                .build();
    }
}
