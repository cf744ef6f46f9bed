package org.octgrader.result;

/**
 * A result with the name under which it is stored. Immutable.
 *
 * @param image the scan's path as the caller gave it, or any other name; it is written out as it is
 * @param grading the result
 */
public record GradedScan(String image, Grading grading) {}
