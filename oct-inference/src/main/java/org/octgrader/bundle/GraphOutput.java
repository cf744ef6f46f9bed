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
        BSCAN(2),
        /** A logit for each of some equal columns across the input, as [batch, labels, columns]. */
        COLUMNS(3),
        /** Evidence for each cell of the input, as [batch, labels, rows, columns]. */
        MAP(4);

        private final int axes;

        Kind(int axes) {
            this.axes = axes;
        }

        /** Returns how many axes such an output has. */
        public int axes() {
            return axes;
        }
    }
}
