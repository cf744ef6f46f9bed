package org.octgrader.notice;

/** The kinds of warning and doubt. Later releases may add more, so give a switch over them a default. */
public enum NoticeCode {
    /** The gain, bit depth, display window or polarity had to be guessed. */
    GREY_LEVELS_GUESSED(true),
    /** A size, a spacing or the make of device had to be guessed, or what the file states is impossible. */
    GEOMETRY_GUESSED(true),
    /** The pictures of a folder are not numbered evenly. */
    UNEVEN_NUMBERING(true),
    /** The file holds repeats of a line or of a volume, which had to be told apart. */
    REPEATS_IN_FILE(true),
    /** The file is damaged, and it is not known how far that reaches. */
    FILE_DAMAGED(true),
    /** A counted number of B-scans could not be read. The coverage says whether that matters. */
    BSCANS_LOST(false),
    /** Something that grading does not need could not be read or used, such as the localizer or an alignment. */
    DETAIL_UNUSABLE(false),
    /** The eye or the spacing of the B-scans was taken from a less reliable place. */
    DETAIL_ASSUMED(false),
    /** The file says that the scan is of the front of the eye. */
    NOT_RETINA(false),

    /** The picture holds more than the B-scan, and the rest was left out. */
    SURROUNDINGS_LEFT_OUT(false),
    /** Lines or text are drawn over the B-scan. */
    DRAWN_OVER(true),
    /** The picture is so bright that the brightest layers have lost their detail. */
    OVEREXPOSED(true),

    /** Neighbouring B-scans are copies of one picture. */
    REPEATED_BSCANS(true),
    /** Neighbouring B-scans do not resemble each other, as when eyes are mixed or B-scans were taken out. */
    BROKEN_RASTER(true),
    /** Too few B-scans were graded to rule anything out. */
    TOO_FEW_BSCANS(true),
    /** Lost or ungradable B-scans leave a gap that could hide a lesion. */
    COVERAGE_GAP(true),
    /** The B-scans span too little of the macula. */
    NARROW_RASTER(true),
    /** Pictures of no stated pattern show no fovea near their middle, and no lesion that would explain that. */
    NO_FOVEA(true),

    /** The make of device is not known. */
    UNKNOWN_DEVICE(true),
    /** The bundle was not trained on this make of device. */
    UNCHECKED_DEVICE(true),
    /** The B-scans are much narrower or wider than a macular scan. */
    UNUSUAL_WIDTH(true),
    /** The stager was not trained on this number of B-scans. */
    UNUSUAL_BSCAN_COUNT(true),
    /** The scan is radial, or repeats one line. */
    UNUSUAL_PATTERN(true),

    /** A deciding finding has a low margin of confidence. */
    LOW_MARGIN(true),
    /** The dropout runs make different calls of a deciding finding. */
    RUNS_DISAGREE(true),
    /** The stager calls the volume both diseased and normal. */
    ALSO_CALLED_NORMAL(true),
    /** Some B-scans show fluid that the stage denies. */
    HINT_OF_FLUID(true),
    /** Some B-scans show atrophy that the stage denies. */
    HINT_OF_ATROPHY(true),
    /** Some B-scans show a fibrovascular PED that the stage denies. */
    HINT_OF_PED(true),
    /** Some B-scans show a sign of AMD that the stage denies. */
    HINT_OF_AMD(true),
    /** Some B-scans show a lesion that the stage denies. */
    HINT_OF_LESION(true),
    /** Fluid, which would outrank the stage, is not assessed. */
    FLUID_NOT_ASSESSED(true),
    /** The scan settles no stage, and so none of its findings either. */
    STAGE_UNSETTLED(true),
    /** HEALTHY and a lesion are called on the same B-scan. */
    HEALTHY_WITH_LESION(false),

    /** A picture of a cohort was graded apart from the others in its folder. */
    GRADED_ALONE(false),
    /** The scan was drawn by a program. */
    SYNTHETIC(false),
    /** A warning that was given as text alone: by an application, or in a result of format 1. */
    OTHER_WARNING(false),
    /** A doubt that an application gave as text alone. */
    OTHER_DOUBT(true);

    private final boolean doubt;

    NoticeCode(boolean doubt) {
        this.doubt = doubt;
    }

    /** Returns whether this could make a grade wrong. No stage that it bears on is then confident. */
    public boolean isDoubt() {
        return doubt;
    }
}
