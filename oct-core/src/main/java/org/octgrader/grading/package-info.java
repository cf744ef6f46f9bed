/**
 * What was found in each B-scan. Start with {@link org.octgrader.grading.VolumeBiomarkers}, which has a
 * {@link org.octgrader.grading.BScanGrade} for each B-scan, and in it a {@link org.octgrader.grading.Finding} for each
 * {@link org.octgrader.grading.Label}.
 */
package org.octgrader.grading;
