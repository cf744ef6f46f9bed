/**
 * Metrics on arrays of cases, in which the same index is the same case. An undefined metric is an empty
 * {@link java.util.OptionalDouble}, never 0. Every type is immutable and thread-safe, and keeps no array it is given.
 */
package org.octgrader.eval.metrics;
