package org.octgrader.train.data;

/**
 * A B-scan while it is being redrawn. Each step of the augmentation changes it in place and hands it on.
 *
 * @param pixels grey levels, row by row
 * @param strips for each column, which of the original's {@link Places#STRIPS} it shows
 * @param surface for each column, about the row where the retina begins
 * @param floor for each column, about the row of the pigment epithelium
 * @param thickness the usual number of rows between the two
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Drawing(int width, int height, float[] pixels, int[] strips, float[] surface, float[] floor, double thickness) {}
