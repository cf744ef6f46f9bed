package org.octgrader.labels;

import org.octgrader.grading.Extent;

/**
 * One row of a table that says where lesions lie. Immutable.
 *
 * @param line the row's line in its file, from 1, for messages
 * @param key the B-scan that the row is about
 * @param label the name of the lesion, in upper case
 * @param extent the columns in which it lies
 * @param value 1 for present, or 0.5 for possible
 */
public record ExtentRow(int line, ImageKey key, String label, Extent extent, double value) {}
