package org.octgrader.measurement;

/**
 * How much lifts the pigment epithelium off Bruch's membrane. That is drusen and also any detachment, which the
 * boundaries cannot tell apart. Immutable.
 *
 * @param volumeMm3 the volume in the whole scan
 * @param areaMm2 the area in the whole scan
 * @param volume3mmMm3 the volume in the central circle that is 3 mm across
 * @param area3mmMm2 the area in that circle
 * @param volume5mmMm3 the volume in the central circle that is 5 mm across
 * @param area5mmMm2 the area in that circle
 * @param largestVolumeMm3 the volume of the largest druse, or 0; drusen that touch count as one
 * @param largestDiameterUm the diameter of a circle with that druse's area
 * @param largestHeightUm that druse's height
 */
public record DrusenFigures(
        Quantity volumeMm3,
        Quantity areaMm2,
        Quantity volume3mmMm3,
        Quantity area3mmMm2,
        Quantity volume5mmMm3,
        Quantity area5mmMm2,
        Quantity largestVolumeMm3,
        Quantity largestDiameterUm,
        Quantity largestHeightUm) {
    /** Returns figures of which none was measured. */
    public static DrusenFigures notMeasured(String reason) {
        Quantity none = Quantity.notMeasured(reason);
        return new DrusenFigures(none, none, none, none, none, none, none, none, none);
    }

    DrusenFigures minus(DrusenFigures other) {
        return new DrusenFigures(
                volumeMm3.minus(other.volumeMm3),
                areaMm2.minus(other.areaMm2),
                volume3mmMm3.minus(other.volume3mmMm3),
                area3mmMm2.minus(other.area3mmMm2),
                volume5mmMm3.minus(other.volume5mmMm3),
                area5mmMm2.minus(other.area5mmMm2),
                largestVolumeMm3.minus(other.largestVolumeMm3),
                largestDiameterUm.minus(other.largestDiameterUm),
                largestHeightUm.minus(other.largestHeightUm));
    }
}
