package org.octgrader.train.staging;

import org.octgrader.grading.BScanGrade;

/** One B-scan as the second stage sees it, with the biomarkers that the stage is checked against. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Slice(float[] latent, BScanGrade grade) {}
