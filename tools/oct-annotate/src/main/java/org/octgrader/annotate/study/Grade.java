package org.octgrader.annotate.study;

/**
 * One grader's stored answer.
 *
 * @param assisted whether they had a model's help in the volume
 * @param tieBreak whether they were asked only because the others differed
 */
public record Grade(String grader, Answer answer, long milliseconds, boolean assisted, boolean tieBreak) {
    /** Returns whether it counts towards agreement. Tie-breaks would bias that, as they cover only the hard cases. */
    boolean independent() {
        return !assisted && !tieBreak;
    }
}
