package org.octgrader.bundle;

import java.io.IOException;
import java.io.InputStream;

/**
 * The service behind {@link Bundle#embedded()}. The oct-models artifact provides it; an application that excludes that
 * artifact can provide its own.
 */
public interface BundleProvider {
    /**
     * Opens {@code bundle.json}, or a file that it names. The caller closes the stream. Called from any thread.
     *
     * @throws IOException if there is no such file
     */
    InputStream open(String file) throws IOException;
}
