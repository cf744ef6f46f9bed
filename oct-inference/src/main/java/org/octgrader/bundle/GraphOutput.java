package org.octgrader.bundle;

/**
 * One output of an ensemble's graphs. The axis after the batch runs over the bundle's labels. Immutable.
 *
 * @param name its name in each member's graph; a map may instead be an output of the trunk
 * @param kind what it holds
 */
public record GraphOutput(String name, Kind kind) {
    /** What an output holds. */
    public enum Kind {
        /** A logit for the whole B-scan, as [batch, labels]. */
        BSCAN,
        /** A logit for each of some equal columns across the input, as [batch, labels, columns]. */
        COLUMNS,
        /** Evidence for each cell of the input, as [batch, labels, rows, columns]. */
        MAP
    }
}
