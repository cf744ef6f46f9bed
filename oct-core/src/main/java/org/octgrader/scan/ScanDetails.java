package org.octgrader.scan;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of a series besides its pixels. Each value is absent where nothing states it. Immutable. */
public final class ScanDetails {
    private final @Nullable Laterality laterality;
    private final @Nullable ScanPattern pattern;
    private final @Nullable ScanRegion region;
    private final BScanOrder order;
    private final @Nullable Vendor vendor;
    private final @Nullable String device;
    private final @Nullable AcquisitionTime time;
    private final @Nullable Patient patient;
    private final double focus;

    private ScanDetails(Builder builder) {
        laterality = builder.laterality;
        pattern = builder.pattern;
        region = builder.region;
        order = builder.order;
        vendor = builder.vendor;
        device = builder.device;
        time = builder.time;
        patient = builder.patient;
        focus = builder.focus;
    }

    /** Starts with nothing known. */
    public static Builder builder() {
        return new Builder();
    }

    /** Starts a changed copy. */
    public Builder toBuilder() {
        return builder()
                .laterality(laterality)
                .pattern(pattern)
                .region(region)
                .order(order)
                .vendor(vendor)
                .device(device)
                .focusDioptres(focus)
                .acquisitionTime(time)
                .patient(patient);
    }

    /** Returns the eye. */
    public Optional<Laterality> laterality() {
        return Optional.ofNullable(laterality);
    }

    /** Returns the scan pattern. */
    public Optional<ScanPattern> pattern() {
        return Optional.ofNullable(pattern);
    }

    /** Returns the part of the eye that was aimed at. Most macular scans do not state it. */
    public Optional<ScanRegion> region() {
        return Optional.ofNullable(region);
    }

    /** Returns the direction in which the B-scans step. */
    public BScanOrder order() {
        return order;
    }

    /** Returns the maker of the device. */
    public Optional<Vendor> vendor() {
        return Optional.ofNullable(vendor);
    }

    /** Returns the model name of the device. */
    public Optional<String> device() {
        return Optional.ofNullable(device);
    }

    /** Returns the focus setting in dioptres, which is close to the refraction of the eye. */
    public OptionalDouble focusDioptres() {
        return Double.isNaN(focus) ? OptionalDouble.empty() : OptionalDouble.of(focus);
    }

    /** Returns when the scan was taken. Keep it out of logs and default output. */
    public Optional<AcquisitionTime> acquisitionTime() {
        return Optional.ofNullable(time);
    }

    /** Returns who was scanned. Keep it out of logs and default output. */
    public Optional<Patient> patient() {
        return Optional.ofNullable(patient);
    }

    private List<Object> values() {
        return List.of(
                laterality(), pattern(), region(), order, vendor(), device(), focus, acquisitionTime(), patient());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScanDetails details && values().equals(details.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    /** Lists what is known, without the patient and the time. */
    @Override
    public String toString() {
        return Stream.of(laterality(), pattern(), region(), vendor(), device())
                .flatMap(Optional::stream)
                .map(Object::toString)
                .collect(Collectors.joining(", "));
    }

    /** Collects the details; null is unknown. Not thread-safe. */
    public static final class Builder {
        private @Nullable Laterality laterality;
        private @Nullable ScanPattern pattern;
        private @Nullable ScanRegion region;
        private BScanOrder order = BScanOrder.AS_STORED;
        private @Nullable Vendor vendor;
        private @Nullable String device;
        private @Nullable AcquisitionTime time;
        private @Nullable Patient patient;
        private double focus = Double.NaN;

        private Builder() {}

        /** Sets the eye. */
        public Builder laterality(@Nullable Laterality laterality) {
            this.laterality = laterality;
            return this;
        }

        /** Sets the scan pattern. */
        public Builder pattern(@Nullable ScanPattern pattern) {
            this.pattern = pattern;
            return this;
        }

        /** Sets the part of the eye that was aimed at. */
        public Builder region(@Nullable ScanRegion region) {
            this.region = region;
            return this;
        }

        /** Sets the direction in which the B-scans step. */
        public Builder order(BScanOrder order) {
            this.order = order;
            return this;
        }

        /** Sets the maker of the device. */
        public Builder vendor(@Nullable Vendor vendor) {
            this.vendor = vendor;
            return this;
        }

        /** Sets the model name of the device; a blank one is unknown. */
        public Builder device(@Nullable String device) {
            this.device = device == null || device.isBlank() ? null : device.strip();
            return this;
        }

        /** Sets the focus in dioptres; NaN is unknown. */
        public Builder focusDioptres(double focus) {
            this.focus = focus;
            return this;
        }

        /** Sets when the scan was taken. */
        public Builder acquisitionTime(@Nullable AcquisitionTime time) {
            this.time = time;
            return this;
        }

        /** Sets who was scanned; a patient of whom nothing is known is left out. */
        public Builder patient(@Nullable Patient patient) {
            this.patient = patient == null || patient.isBlank() ? null : patient;
            return this;
        }

        /** Returns the details. */
        public ScanDetails build() {
            return new ScanDetails(this);
        }
    }
}
