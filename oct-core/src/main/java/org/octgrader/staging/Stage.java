package org.octgrader.staging;

/** What a volume says about age-related macular degeneration. */
public enum Stage {
    /** No lesion among those that were assessed. */
    NORMAL("normal"),
    /** Drusen, and no late finding among those that were assessed. */
    EARLY_INTERMEDIATE("early/intermediate"),
    /** Fluid in an eye with AMD. */
    NEOVASCULAR("neovascular"),
    /** Atrophy without fluid. */
    GEOGRAPHIC_ATROPHY("geographic atrophy"),
    /** Fluid with no sign of AMD, as in diabetic oedema or a vein occlusion. */
    FLUID_CAUSE_UNKNOWN("fluid of unknown cause"),
    /** Not normal, and none of the stages: possibly another disease, or a treated eye. */
    UNCLASSIFIED("unclassified"),
    /** The scan does not settle it. */
    INDETERMINATE("indeterminate"),
    /** No B-scan could be graded. */
    UNGRADABLE("ungradable");

    private final String description;

    Stage(String description) {
        this.description = description;
    }

    /** Returns the name in words, in lower case. */
    public String description() {
        return description;
    }
}
