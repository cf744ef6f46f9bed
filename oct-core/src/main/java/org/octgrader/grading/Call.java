package org.octgrader.grading;

/** What a model says of one finding. */
public enum Call {
    /** The finding is there. */
    PRESENT,
    /** The finding is not there. */
    ABSENT,
    /** Nothing is claimed: the model has too little evidence for this finding, or the scan could not be graded. */
    NOT_ASSESSED
}
