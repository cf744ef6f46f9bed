package org.octgrader.eval.metrics;

import java.util.OptionalDouble;

/** The {@link RocCurve#auc()} and {@link RocCurve#averagePrecision()} of one curve. */
public record Areas(OptionalDouble auc, OptionalDouble averagePrecision) {}
