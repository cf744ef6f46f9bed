package org.octgrader.train.data;

import java.util.List;

/** The labels, patient and fold of a whole volume, with the meanings that they have in an {@link Example}. */
public record LabelledVolume(List<Float> labels, int patient, int fold) {}
