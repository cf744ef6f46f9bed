package org.octgrader.train.data;

import org.octgrader.scan.BScan;

/**
 * An augmented B-scan, with the labels of what it shows. Values are 1, 0.5 for possible, 0, or NaN for unknown.
 *
 * @param labels a value for each label
 * @param columns for each label, a value for each column of the picture
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Sample(BScan scan, float[] labels, float[][] columns) {}
