package org.octgrader.train.evidence;

/**
 * One output on one case.
 *
 * @param patient whom the case is from
 * @param fold the patient's fold
 * @param truth the definite label
 * @param diseased whether the case counts among the diseased scans
 * @param probability what a model that never saw the patient gave
 */
public record Scored(int patient, int fold, boolean truth, boolean diseased, double probability) {}
