package org.octgrader.annotate.study;

/**
 * An answer as a page sends it.
 *
 * @param milliseconds all the time spent on it
 * @param revision that of the stored answer when the page read it
 * @param tab a random name that the browser tab took when it loaded the page
 */
public record Submission(Answer answer, int milliseconds, int revision, String tab) {
    /** Refuses a time or a tab that no page would send. */
    public Submission {
        if (milliseconds < 0 || !tab.matches("\\w{1,40}")) {
            throw new IllegalArgumentException("Not a time and a tab's name");
        }
    }

    /** Returns whether its sender knew what is stored. A tab knows its own save, even if the reply to it was lost. */
    boolean mayReplace(int storedRevision, String storedBy) {
        return revision == storedRevision || tab.equals(storedBy);
    }
}
