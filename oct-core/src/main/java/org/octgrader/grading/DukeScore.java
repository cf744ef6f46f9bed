package org.octgrader.grading;

import java.util.List;

/**
 * The AMD score that Kurmann et al. (2019) applied to the Duke data set: probabilities summed over B-scans and
 * biomarkers. It ranks volumes and has no cut-off. Immutable.
 *
 * @param sum the sum as published, which grows with the number of B-scans
 * @param meanPerBScan the sum over the number of gradable B-scans
 * @param calls how many of the summed findings are present
 * @param notAssessed the biomarkers that belong in the sum and are missing from it
 * @param ungradableBScans how many B-scans are missing from it
 */
public record DukeScore(double sum, double meanPerBScan, int calls, List<Biomarker> notAssessed, int ungradableBScans) {
    /** The six biomarkers of the published score. */
    public static final List<Biomarker> BIOMARKERS =
            List.of(Biomarker.SRF, Biomarker.IRF, Biomarker.IRC, Biomarker.DRUSEN, Biomarker.RPD, Biomarker.FPED);

    /** Copies the list. */
    public DukeScore {
        notAssessed = List.copyOf(notAssessed);
    }
}
