package org.octgrader.timeline;

import java.time.LocalDate;
import org.octgrader.staging.Staging;

/**
 * One staged scan of an eye. Immutable.
 *
 * @param scan any name by which the caller finds the scan again
 * @param date the day on which it was taken
 * @param staging its stage
 */
public record Visit(String scan, LocalDate date, Staging staging) {
    @Override
    public String toString() {
        return scan + ": " + staging.summary();
    }
}
