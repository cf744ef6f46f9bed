package org.octgrader.measure.layers;

/** The size of a stored pixel, as far as the searches need it. Where it was estimated, no figure rests on it. */
record PixelSize(double columnUm, double rowUm) {}
