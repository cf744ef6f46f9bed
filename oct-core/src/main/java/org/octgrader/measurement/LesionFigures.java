package org.octgrader.measurement;

/**
 * How far one biomarker reaches, by the extents that the model gave on each B-scan. Immutable.
 *
 * @param label the biomarker's name, such as {@code GA}
 * @param areaMm2 its area; 0 where it was assessed and is absent
 * @param foveaDistanceMm from the fovea to its nearest edge; 0 where it covers the fovea
 */
public record LesionFigures(String label, Quantity areaMm2, Quantity foveaDistanceMm) {
    /** Returns figures of which neither was measured. */
    public static LesionFigures notMeasured(String label, String reason) {
        return new LesionFigures(label, Quantity.notMeasured(reason), Quantity.notMeasured(reason));
    }

    LesionFigures minus(LesionFigures other) {
        return new LesionFigures(label, areaMm2.minus(other.areaMm2), foveaDistanceMm.minus(other.foveaDistanceMm));
    }
}
