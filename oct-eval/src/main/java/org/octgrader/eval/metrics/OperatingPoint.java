package org.octgrader.eval.metrics;

/**
 * A threshold and what it does.
 *
 * @param threshold a case is called positive when its score is at least this
 * @param confusion the calls at that threshold, against the truth
 */
public record OperatingPoint(double threshold, BinaryConfusion confusion) {}
