package org.octgrader.staging;

import static org.octgrader.staging.StageFinding.DRUSEN;
import static org.octgrader.staging.StageFinding.MA;
import static org.octgrader.staging.StageFinding.MNV;
import static org.octgrader.staging.StageFinding.NORMAL;

import java.util.List;

/** Why a volume has its stage. Later releases may add more, so give a switch over them a default. */
public enum StageReason {
    /** Neovascular: fluid with drusen, pseudodrusen or a fibrovascular PED. */
    FLUID_WITH_AMD(MNV),
    /** Neovascular: fluid in an eye that the caller knows to have AMD. */
    FLUID_AMD_ASSUMED(MNV),
    /** Fluid of unknown cause. */
    FLUID_WITHOUT_AMD(MNV),
    /** Geographic atrophy. */
    ATROPHY(MA, MNV),
    /** Early or intermediate AMD. */
    DRUSEN_ALONE(DRUSEN, MNV, MA),
    /** Normal. */
    NO_LESION(MNV, MA, DRUSEN, NORMAL),
    /** Unclassified: a fibrovascular PED, and no fluid was found. */
    FIBROVASCULAR_PED(MNV),
    /** Unclassified: a lesion that belongs to no stage. */
    OTHER_LESION,
    /** Unclassified: most B-scans are not healthy, and none shows a lesion. */
    NOT_NORMAL,
    /** Indeterminate: there is only one B-scan. */
    LONE_BSCAN,
    /** Indeterminate: the bundle assesses no stage for this volume, or not fluid. */
    NOT_ASSESSED,
    /** Indeterminate: too little of the macula was graded; see {@link Coverage}. */
    TOO_LITTLE_COVERAGE,
    /** Indeterminate: the B-scans show fluid or atrophy that the stager denies. */
    STAGER_DISAGREES,
    /** Indeterminate: a lesion is on isolated B-scans only. */
    ISOLATED_LESION,
    /** Indeterminate: no lesion was found, but the stager does not call the volume normal. */
    NOT_SHOWN_NORMAL,
    /** Ungradable. */
    NOTHING_GRADABLE,
    /** The reason is known in words only, as in a result of format 1. */
    UNRECORDED;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<StageFinding> restsOn;

    StageReason(StageFinding... restsOn) {
        this.restsOn = List.of(restsOn);
    }

    /** Returns the findings whose calls decide the stage. A stage that rests on none is never confident. */
    public List<StageFinding> restsOn() {
        return restsOn;
    }
}
