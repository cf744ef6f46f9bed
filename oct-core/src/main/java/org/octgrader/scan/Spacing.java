package org.octgrader.scan;

/**
 * The physical size of a voxel. Immutable.
 *
 * @param aScan between the columns of a B-scan
 * @param depth between the rows of a B-scan, in tissue
 * @param bScan between neighbouring B-scans
 */
public record Spacing(Distance aScan, Distance depth, Distance bScan) {
    /** The spacing of a picture that carries none. */
    public static final Spacing UNKNOWN = new Spacing(Distance.UNKNOWN, Distance.UNKNOWN, Distance.UNKNOWN);

    /** Returns a spacing that the caller knows, in millimetres. */
    public static Spacing ofMillimetres(double aScan, double depth, double bScan) {
        return new Spacing(Distance.ofMillimetres(aScan), Distance.ofMillimetres(depth), Distance.ofMillimetres(bScan));
    }

    /** Returns this spacing, with each distance that is unknown or only assumed taken from a more reliable one. */
    public Spacing completedBy(Spacing other) {
        return new Spacing(better(aScan, other.aScan), better(depth, other.depth), better(bScan, other.bScan));
    }

    private static Distance better(Distance own, Distance other) {
        boolean stated = own.origin().compareTo(Distance.Origin.ASSUMED) < 0;
        return stated || own.origin().compareTo(other.origin()) <= 0 ? own : other;
    }
}
