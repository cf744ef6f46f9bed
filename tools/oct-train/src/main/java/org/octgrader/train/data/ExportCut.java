package org.octgrader.train.data;

import java.util.List;
import org.octgrader.grading.Extent;
import org.octgrader.labels.ExtentRow;
import org.octgrader.quality.BScanFinder;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;

/**
 * Cuts a labelled picture to its B-scan, where a viewer has put a fundus picture or a wide margin beside it. What lies above
 * and below needs no cutting, because the framing follows the retina.
 *
 * @param region the columns that are kept
 * @param storedWidth the width of the stored picture, of which the table's extents are shares
 */
record ExportCut(Region region, int storedWidth) {
    /** A narrower margin is the padding of an aligned B-scan, which a model should learn to ignore. */
    private static final double MOST_KEPT = 0.8;

    static ExportCut of(OctVolume volume) {
        Region found = BScanFinder.find(volume);
        boolean worthCutting = found.width() < MOST_KEPT * volume.width();
        return new ExportCut(
                worthCutting ? found : Region.of(volume.bScans().get(0).image()), volume.width());
    }

    /** Returns the B-scan's own pixels and spacing, without what else its file held. */
    BScan of(BScan stored) {
        return BScan.of(region.cut(stored.image()), stored.spacing());
    }

    /** Returns the extents as shares of the part that is kept. */
    List<ExtentRow> of(List<ExtentRow> stored) {
        return stored.stream()
                .filter(row -> share(row.extent().from()) < share(row.extent().to()))
                .map(row -> new ExtentRow(
                        row.line(),
                        row.key(),
                        row.label(),
                        new Extent(
                                share(row.extent().from()), share(row.extent().to())),
                        row.value()))
                .toList();
    }

    private double share(double ofStored) {
        return Math.max(0, Math.min(1, (ofStored * storedWidth - region.left()) / region.width()));
    }
}
