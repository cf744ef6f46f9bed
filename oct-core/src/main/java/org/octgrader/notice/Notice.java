package org.octgrader.notice;

import java.util.List;

/**
 * A warning or a doubt. It holds no patient details. Immutable.
 *
 * @param code the kind, which stays the same from release to release
 * @param text what is the matter, in words that may change
 * @param bScans the positions in the volume, from 0, of the B-scans that it is about; none where it is about the whole
 */
public record Notice(NoticeCode code, String text, List<Integer> bScans) {
    /** Copies the list. */
    public Notice {
        bScans = List.copyOf(bScans);
    }

    /** Makes a notice about a whole scan. */
    public Notice(NoticeCode code, String text) {
        this(code, text, List.of());
    }

    /** Returns whether this could make a grade wrong. */
    public boolean isDoubt() {
        return code.isDoubt();
    }

    @Override
    public String toString() {
        return code + ": " + text;
    }
}
