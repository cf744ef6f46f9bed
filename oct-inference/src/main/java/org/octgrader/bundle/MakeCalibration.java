package org.octgrader.bundle;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What calibration found on one make of device. Scans of that make are graded with it, and no others. Immutable.
 *
 * @param make the make
 * @param outputs the thresholds and evidence that replace the ensemble's own, in the same order
 * @param evidence what they were fitted on, in words
 * @param stager how the stager did on that make; null where it was not checked
 */
public record MakeCalibration(
        Make make,
        List<BiomarkerModel.Output> outputs,
        String evidence,
        @Nullable StagerCheck stager) {
    /** Copies the list. */
    public MakeCalibration {
        outputs = List.copyOf(outputs);
    }

    MakeCalibration withoutStagerCheck() {
        return new MakeCalibration(make, outputs, evidence, null);
    }
}
