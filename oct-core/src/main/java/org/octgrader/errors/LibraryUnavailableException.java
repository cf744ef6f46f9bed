package org.octgrader.errors;

import org.jspecify.annotations.Nullable;

/**
 * A library that this call needs cannot be loaded. The fault lies with the installation and not with the scan: the message
 * names the dependency to add, or the folder at fault and the setting that cures it.
 */
public final class LibraryUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Names the library, and gives the reason and the cure as sentences. */
    public LibraryUnavailableException(String library, String reason, @Nullable Throwable cause) {
        super((library + " cannot be loaded: " + reason).replaceAll("\\p{Cntrl}+", " "), cause);
    }
}
