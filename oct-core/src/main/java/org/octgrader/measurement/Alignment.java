package org.octgrader.measurement;

import java.util.Locale;

/**
 * How a later scan lies on an earlier one of the same eye. Immutable.
 *
 * @param middle where the middle of the later scan lies in the earlier
 * @param degrees how far the later scan is turned clockwise on the earlier
 * @param correlation how alike their fine detail is once aligned, up to 1
 */
public record Alignment(FundusPoint middle, double degrees, double correlation) {
    /** Returns where a place of the later scan lies in the earlier. */
    public FundusPoint toEarlier(FundusPoint place) {
        FundusPoint turned = place.turned(degrees);
        return new FundusPoint(turned.x() + middle.x(), turned.y() + middle.y());
    }

    /** Returns where a place of the earlier scan lies in the later. */
    public FundusPoint toLater(FundusPoint place) {
        return new FundusPoint(place.x() - middle.x(), place.y() - middle.y()).turned(-degrees);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT, "moved by %s, turned by %.1f°, correlation %.2f", middle, degrees, correlation);
    }
}
