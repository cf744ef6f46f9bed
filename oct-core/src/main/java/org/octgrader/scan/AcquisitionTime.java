package org.octgrader.scan;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When a scan was taken. It can identify a person, so {@link #toString()} does not show it. Immutable. */
public final class AcquisitionTime {
    private final LocalDateTime clock;
    private final @Nullable ZoneOffset offset;

    private AcquisitionTime(LocalDateTime clock, @Nullable ZoneOffset offset) {
        this.clock = clock;
        this.offset = offset;
    }

    /** Returns a time on a clock whose zone is not known. */
    public static AcquisitionTime of(LocalDateTime clock) {
        return of(clock, null);
    }

    /** Returns a time on a clock at an offset from UTC; a null offset is unknown. */
    public static AcquisitionTime of(LocalDateTime clock, @Nullable ZoneOffset offset) {
        return new AcquisitionTime(clock, offset);
    }

    /** Returns the time as the file states it: UTC in Spectralis raw files, otherwise the clock of the device. */
    public LocalDateTime dateTime() {
        return clock;
    }

    /** Returns the day on that clock. */
    public LocalDate date() {
        return clock.toLocalDate();
    }

    /** Returns the offset of that clock from UTC, where it is known. */
    public Optional<ZoneOffset> offset() {
        return Optional.ofNullable(offset);
    }

    /** Returns the time in ISO 8601, with the offset where it is known. */
    public String toIsoString() {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(clock) + (offset == null ? "" : offset.getId());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AcquisitionTime time && clock.equals(time.clock) && Objects.equals(offset, time.offset);
    }

    @Override
    public int hashCode() {
        return Objects.hash(clock, offset);
    }

    @Override
    public String toString() {
        return "AcquisitionTime[withheld; see dateTime()]";
    }
}
