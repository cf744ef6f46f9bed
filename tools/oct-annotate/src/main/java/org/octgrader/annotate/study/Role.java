package org.octgrader.annotate.study;

/** What someone with a link does in the study. The database stores these names. */
public enum Role {
    /** Draws from the pool of B-scans and volumes. */
    GRADER,
    /** Grades only the disputes that have no majority, and does not see the other answers. */
    TIE_BREAKER,
    /** Sees the answers in each dispute, and records the final one. The coordinator may do so too. */
    SENIOR
}
