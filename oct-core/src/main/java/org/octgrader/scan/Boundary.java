package org.octgrader.scan;

import java.util.OptionalDouble;

/** A line between retinal layers in one B-scan, as the software of the vendor drew it. Immutable. */
public final class Boundary {
    private final String name;
    private final String vendorId;
    private final float[] rows;

    private Boundary(String name, String vendorId, float[] rows) {
        this.name = name;
        this.vendorId = vendorId;
        this.rows = rows;
    }

    /** Copies a row position for each A-scan, counted down from the top from 0; NaN where the line is missing. */
    public static Boundary copyOf(String name, String vendorId, float[] rows) {
        return new Boundary(name, vendorId, rows.clone());
    }

    /**
     * Returns the name: ILM, BM, ELM, PR1 (ellipsoid zone), PR2 (interdigitation zone), RPE, or the layer whose outer
     * edge this is, such as RNFL. A line with no common name has the id of the vendor.
     */
    public String name() {
        return name;
    }

    /** Returns what the file calls the line. */
    public String vendorId() {
        return vendorId;
    }

    /** Returns the fractional row of the line at an A-scan, or nothing where it is missing. */
    public OptionalDouble rowAt(int x) {
        return Float.isNaN(rows[x]) ? OptionalDouble.empty() : OptionalDouble.of(rows[x]);
    }

    /** Returns a copy of the rows that the caller owns; NaN where the line is missing. */
    public float[] toArray() {
        return rows.clone();
    }

    @Override
    public String toString() {
        return "Boundary[" + name + "]";
    }
}
