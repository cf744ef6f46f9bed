package org.octgrader.cohort.scan;

import java.time.LocalDate;
import java.util.Optional;
import org.octgrader.scan.Laterality;

/**
 * Whose eye a scan shows, and when. Immutable.
 *
 * @param patient the patient's pseudonym
 * @param birth a keyed digest of the date of birth in the file, which shows two people under one id
 * @param eye the eye
 * @param date the day of the scan
 */
public record Subject(
        Optional<String> patient, Optional<String> birth, Optional<Laterality> eye, Optional<LocalDate> date) {
    @Override
    public String toString() {
        return "Subject[withheld]";
    }
}
