package org.octgrader.bundle;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.Vendor;

/**
 * The kind of device that a bundle's thresholds and evidence belong to. {@link Vendor#OTHER} stands for every unlisted
 * maker, so such a device is told by its model name as well. Immutable.
 *
 * @param vendor the maker; null for pictures that state none
 * @param model the model name of a device by an unlisted maker, in upper case; null where there is none
 */
public record Make(@Nullable Vendor vendor, @Nullable String model) {
    /** The make of pictures that do not say what took them. */
    public static final Make UNKNOWN = new Make(null, null);

    private static final String UNKNOWN_NAME = "UNKNOWN";

    /** Keeps the model name for an unlisted maker only. */
    public Make {
        model = vendor == Vendor.OTHER && model != null && !model.isBlank()
                ? model.replaceAll("[\\p{Cntrl}\\s]+", " ").strip().toUpperCase(Locale.ROOT)
                : null;
    }

    /** Returns all the devices of one maker. */
    public static Make of(Vendor vendor) {
        return new Make(vendor, null);
    }

    /** Returns the make that a scan states. */
    public static Make of(ScanDetails scan) {
        return new Make(scan.vendor().orElse(null), scan.device().orElse(null));
    }

    /**
     * Reads what {@link #toString()} gives.
     *
     * @throws IllegalArgumentException if that is no make
     */
    public static Make parse(String text) {
        String other = Vendor.OTHER + ":";
        if (text.startsWith(other)) {
            return new Make(Vendor.OTHER, text.substring(other.length()));
        }
        if (text.equals(UNKNOWN_NAME)) {
            return UNKNOWN;
        }
        return Stream.of(Vendor.values())
                .filter(vendor -> vendor.name().equals(text))
                .map(Make::of)
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(
                        "a make is one of " + List.of(Vendor.values()) + ", or OTHER: and a model name"));
    }

    /** Returns whether this names one maker or one model. No evidence vouches for "unknown" or for "any other". */
    public boolean isSpecific() {
        return vendor != null && (vendor != Vendor.OTHER || model != null);
    }

    /** Returns the name in {@code bundle.json} and in results, such as {@code TOPCON} or {@code OTHER:ACME 3000}. */
    @Override
    public String toString() {
        return vendor == null ? UNKNOWN_NAME : model == null ? vendor.name() : vendor + ":" + model;
    }
}
