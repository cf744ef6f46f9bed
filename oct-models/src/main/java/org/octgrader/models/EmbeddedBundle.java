package org.octgrader.models;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import org.octgrader.bundle.BundleProvider;

/** Serves the bundle in this artifact's resources. Thread-safe. */
public final class EmbeddedBundle implements BundleProvider {
    @Override
    public InputStream open(String file) throws IOException {
        InputStream stream = EmbeddedBundle.class.getResourceAsStream("bundle/" + file);
        if (stream == null) {
            throw new NoSuchFileException(file);
        }
        return stream;
    }
}
