package org.octgrader.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;

/** One series of same-sized B-scans of one eye, in spatial order. Immutable and safe to share between threads. */
public final class OctVolume {
    private final List<BScan> bScans;
    private final int series;
    private final ScanDetails details;
    private final @Nullable GreyImage localizer;
    private final int lostBScans;
    private final List<Notice> notices;

    private OctVolume(Builder builder) {
        bScans = builder.bScans;
        series = builder.series;
        details = builder.details.build();
        localizer = builder.localizer;
        lostBScans = builder.lostBScans;
        notices = List.copyOf(builder.notices);
    }

    /** Returns a volume of which nothing is known but its B-scans, in spatial order. */
    public static OctVolume of(List<BScan> bScans) {
        return builder(bScans).build();
    }

    /** Starts a volume from same-sized B-scans, in spatial order. */
    public static Builder builder(List<BScan> bScans) {
        return new Builder(bScans);
    }

    /** Starts a volume of other B-scans, with everything else that is known of this one. */
    public Builder toBuilder(List<BScan> otherBScans) {
        Builder builder = builder(otherBScans)
                .series(series)
                .details(details)
                .localizer(localizer)
                .lostBScans(lostBScans);
        builder.notices.addAll(notices);
        return builder;
    }

    /**
     * Returns this volume with what its file leaves out, as a folder of pictures does. What the file states is kept.
     *
     * @param spacing the size of a voxel, or {@link Spacing#UNKNOWN}
     * @param vendor the make of the device; null is unknown
     * @param eye the eye; null is unknown
     */
    public OctVolume assuming(Spacing spacing, @Nullable Vendor vendor, @Nullable Laterality eye) {
        List<BScan> spaced = bScans.stream()
                .map(bScan -> bScan.withSpacing(bScan.spacing().completedBy(spacing)))
                .toList();
        return toBuilder(spaced)
                .vendor(vendor().orElse(vendor))
                .laterality(laterality().orElse(eye))
                .build();
    }

    /**
     * Starts a volume from pixels in memory, an array for each B-scan. The scale and the orientation have no default,
     * because a wrong guess at either gives a wrong grade.
     *
     * @param columns the length of a row of each array
     * @param rows the number of rows in each array
     * @param scale what the values mean
     * @param orientation where the vitreous is in each array
     */
    public static PixelVolumeBuilder fromPixels(int columns, int rows, IntensityScale scale, Orientation orientation) {
        return new PixelVolumeBuilder(columns, rows, scale, orientation);
    }

    /** Returns the B-scans, in the order that {@link ScanDetails#order()} names; there is at least one. */
    public List<BScan> bScans() {
        return bScans;
    }

    /** Returns the number of A-scans in each B-scan. */
    public int width() {
        return bScans.get(0).width();
    }

    /** Returns the number of samples in depth. */
    public int height() {
        return bScans.get(0).height();
    }

    /** Returns the physical size of a voxel. */
    public Spacing spacing() {
        return bScans.get(0).spacing();
    }

    /** Returns the position of this series in its file, from 0. */
    public int series() {
        return series;
    }

    /** Returns the eye, where it is known. */
    public Optional<Laterality> laterality() {
        return details.laterality();
    }

    /** Returns the scan pattern, where it is known. */
    public Optional<ScanPattern> pattern() {
        return details.pattern();
    }

    /** Returns the maker of the device, where it is known. */
    public Optional<Vendor> vendor() {
        return details.vendor();
    }

    /** Returns when the scan was taken, where it is known. Keep it out of logs and default output. */
    public Optional<AcquisitionTime> acquisitionTime() {
        return details.acquisitionTime();
    }

    /** Returns all that is known besides the pixels; {@link ScanDetails#patient()} is the one way to the patient. */
    public ScanDetails details() {
        return details;
    }

    /** Returns the fundus picture on which the scan was placed, where the file has one. */
    public Optional<GreyImage> localizer() {
        return Optional.ofNullable(localizer);
    }

    /** Returns how many B-scans the file announces that could not be read, and so are not in {@link #bScans()}. */
    public int lostBScans() {
        return lostBScans;
    }

    /** Returns what was wrong with the file, or had to be assumed. No patient details. */
    public List<Notice> notices() {
        return notices;
    }

    /** Returns the text of each of the {@link #notices()}. */
    public List<String> warnings() {
        return notices.stream().map(Notice::text).toList();
    }

    /** Returns those {@link #warnings()} that could make a grade wrong. With any, no stage is confident. */
    public List<String> doubts() {
        return notices.stream().filter(Notice::isDoubt).map(Notice::text).toList();
    }

    @Override
    public String toString() {
        return "OctVolume[" + SeriesInfo.summary(bScans.size(), width(), height(), details)
                + (notices.isEmpty() ? "" : "; " + String.join("; ", warnings())) + "]";
    }

    /** Collects what is known of a volume. Not thread-safe. */
    public static final class Builder {
        private final List<BScan> bScans;
        private final List<Notice> notices = new ArrayList<>();
        private int series;
        private ScanDetails.Builder details = ScanDetails.builder();
        private @Nullable GreyImage localizer;
        private int lostBScans;

        private Builder(List<BScan> bScans) {
            if (bScans.isEmpty()) {
                throw new IllegalArgumentException("A volume needs at least one B-scan");
            }
            BScan first = bScans.get(0);
            for (BScan other : bScans) {
                if (other.width() != first.width() || other.height() != first.height()) {
                    throw new IllegalArgumentException("B-scans differ in size: " + first + " and " + other);
                }
            }
            this.bScans = List.copyOf(bScans);
        }

        /** Sets the position of the series in its file, from 0. */
        public Builder series(int series) {
            this.series = series;
            return this;
        }

        /** Sets all details at once, replacing any eye, pattern and vendor set before. */
        public Builder details(ScanDetails details) {
            this.details = details.toBuilder();
            return this;
        }

        /** Sets the fundus picture on which the scan was placed; null is none. */
        public Builder localizer(@Nullable GreyImage localizer) {
            this.localizer = localizer;
            return this;
        }

        /** Sets the eye; null is unknown. */
        public Builder laterality(@Nullable Laterality laterality) {
            details.laterality(laterality);
            return this;
        }

        /** Sets the scan pattern; null is unknown. */
        public Builder pattern(@Nullable ScanPattern pattern) {
            details.pattern(pattern);
            return this;
        }

        /** Sets the maker of the device; null is unknown. */
        public Builder vendor(@Nullable Vendor vendor) {
            details.vendor(vendor);
            return this;
        }

        /** Sets how many B-scans could not be read. */
        public Builder lostBScans(int lostBScans) {
            this.lostBScans = lostBScans;
            return this;
        }

        /** Adds a warning or a doubt, which must hold no patient details. */
        public Builder notice(Notice notice) {
            notices.add(notice);
            return this;
        }

        /** Adds a warning that has no code of its own. */
        public Builder warning(String warning) {
            return notice(new Notice(NoticeCode.OTHER_WARNING, warning));
        }

        /** Adds a warning that has no code of its own, of a guess or of damage that could make a grade wrong. */
        public Builder doubt(String warning) {
            return notice(new Notice(NoticeCode.OTHER_DOUBT, warning));
        }

        /** Returns the volume. */
        public OctVolume build() {
            return new OctVolume(this);
        }
    }
}
