package org.octgrader.bundle;

import org.jspecify.annotations.Nullable;

/**
 * One network, as ONNX files in the bundle. Immutable.
 *
 * @param floatFile the float32 graph
 * @param int8File the quantised graph, with the same inputs and outputs; without one the float graph always runs
 */
public record Graph(String floatFile, @Nullable String int8File) {}
