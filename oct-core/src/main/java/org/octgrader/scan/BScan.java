package org.octgrader.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One cross-section of the retina: a column for each A-scan, the vitreous at the top, and display intensities like the
 * vendor's own export. Immutable and safe to share between threads.
 */
public final class BScan {
    private final GreyImage image;
    private final Spacing spacing;
    private final int numberInFile;
    private final double quality;
    private final @Nullable ScanPath path;
    private final List<Boundary> boundaries;
    private final @Nullable RawImage raw;
    private final @Nullable GreyImage flow;

    private BScan(Builder builder) {
        image = builder.image;
        spacing = builder.spacing;
        numberInFile = builder.numberInFile;
        quality = builder.quality;
        path = builder.path;
        boundaries = List.copyOf(builder.boundaries);
        raw = builder.raw;
        flow = builder.flow;
    }

    /** Returns a B-scan of unknown spacing, from a picture in display intensities with the vitreous at the top. */
    public static BScan of(GreyImage image) {
        return of(image, Spacing.UNKNOWN);
    }

    /** Returns a B-scan from a picture in display intensities with the vitreous at the top. */
    public static BScan of(GreyImage image, Spacing spacing) {
        return builder(image).spacing(spacing).build();
    }

    /** Starts a B-scan from a picture in display intensities with the vitreous at the top. */
    public static Builder builder(GreyImage image) {
        return new Builder(image);
    }

    BScan withSpacing(Spacing other) {
        Builder copy = builder(image).spacing(other).numberInFile(numberInFile).vendorQuality(quality);
        copy.boundaries.addAll(boundaries);
        return copy.path(path).raw(raw).flow(flow).build();
    }

    /** Returns the display intensities. */
    public GreyImage image() {
        return image;
    }

    /** Returns the physical size of a pixel. */
    public Spacing spacing() {
        return spacing;
    }

    /** Returns the number of A-scans. */
    public int width() {
        return image.width();
    }

    /** Returns the number of samples in depth. */
    public int height() {
        return image.height();
    }

    /** Returns the position of this B-scan as its file counts them, from 0. Lost B-scans leave gaps. */
    public OptionalInt numberInFile() {
        return numberInFile < 0 ? OptionalInt.empty() : OptionalInt.of(numberInFile);
    }

    /** Returns the quality that the device stated, on the scale of its vendor: dB for Heidelberg, 0 to 100 for Topcon. */
    public OptionalDouble vendorQuality() {
        return Double.isNaN(quality) ? OptionalDouble.empty() : OptionalDouble.of(quality);
    }

    /** Returns where this B-scan lies on {@link OctVolume#localizer()}. */
    public Optional<ScanPath> path() {
        return Optional.ofNullable(path);
    }

    /** Returns the layer boundaries that the file holds for this B-scan. */
    public List<Boundary> boundaries() {
        return boundaries;
    }

    /** Returns the boundary of a name, such as ILM or BM. */
    public Optional<Boundary> boundary(String name) {
        return boundaries.stream().filter(line -> line.name().equals(name)).findFirst();
    }

    /** Returns the values behind {@link #image()}, pixel for pixel, where they were asked for when reading. */
    public Optional<RawImage> raw() {
        return Optional.ofNullable(raw);
    }

    /** Returns the angiography signal at this B-scan, as stored. It is never part of {@link #image()}. */
    public Optional<GreyImage> flow() {
        return Optional.ofNullable(flow);
    }

    @Override
    public String toString() {
        return "BScan[" + width() + " x " + height() + "]";
    }

    /** Collects what is known of a B-scan. Not thread-safe. */
    public static final class Builder {
        private final GreyImage image;
        private final List<Boundary> boundaries = new ArrayList<>();
        private Spacing spacing = Spacing.UNKNOWN;
        private int numberInFile = -1;
        private double quality = Double.NaN;
        private @Nullable ScanPath path;
        private @Nullable RawImage raw;
        private @Nullable GreyImage flow;

        private Builder(GreyImage image) {
            this.image = image;
        }

        /** Sets the physical size of a pixel. */
        public Builder spacing(Spacing spacing) {
            this.spacing = spacing;
            return this;
        }

        /** Sets the position in the file, from 0. */
        public Builder numberInFile(int numberInFile) {
            this.numberInFile = numberInFile;
            return this;
        }

        /** Sets the quality that the device stated; NaN is unknown. */
        public Builder vendorQuality(double quality) {
            this.quality = quality;
            return this;
        }

        /** Sets the path on the localizer; null is unknown. */
        public Builder path(@Nullable ScanPath path) {
            this.path = path;
            return this;
        }

        /** Adds a layer boundary. */
        public Builder boundary(Boundary boundary) {
            boundaries.add(boundary);
            return this;
        }

        /** Sets the values behind the picture; null is none. */
        public Builder raw(@Nullable RawImage raw) {
            this.raw = raw;
            return this;
        }

        /** Sets the angiography signal; null is none. */
        public Builder flow(@Nullable GreyImage flow) {
            this.flow = flow;
            return this;
        }

        /** Returns the B-scan. */
        public BScan build() {
            return new BScan(this);
        }
    }
}
