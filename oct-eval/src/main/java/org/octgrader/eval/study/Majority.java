package org.octgrader.eval.study;

/** The vote that a grader is measured against. */
public enum Majority {
    /** The vote of the other graders: the fair measure. */
    LEAVE_OUT,
    /** The vote of all graders. It includes the grader's own, which flatters them. */
    FULL
}
