package org.octgrader.train.staging;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.octgrader.staging.StageFinding;

/**
 * A volume, real or assembled, as the second stage sees it.
 *
 * @param labels for each {@link StageFinding}: 1, 0, or anything else for unknown
 * @param patient whose volume it is, or who gave an assembled one its run
 * @param runLength how many slices were spliced in, or 0 for a real volume
 * @param faint whether the run is of noisy B-scans, often cut to the edge of a lesion
 * @param diagnosis the class of the spliced B-scans, where the table has one
 * @param dryFibrovascular whether the run shows a fibrovascular PED and no fluid
 */
record Stack(
        List<Slice> slices,
        List<Float> labels,
        int patient,
        int runLength,
        boolean faint,
        @Nullable String diagnosis,
        boolean dryFibrovascular) {
    boolean has(StageFinding finding) {
        return labels.get(SliceLabels.index(finding)) == 1;
    }

    boolean lacks(StageFinding finding) {
        return labels.get(SliceLabels.index(finding)) == 0;
    }

    boolean isLabelled(StageFinding finding) {
        return has(finding) || lacks(finding);
    }
}
