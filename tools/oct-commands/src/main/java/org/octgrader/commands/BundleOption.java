package org.octgrader.commands;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Bundle;
import picocli.CommandLine.Option;

/** The option of every command that starts from a bundle. */
public final class BundleOption {
    @Option(names = "--bundle", paramLabel = "PATH", description = "Models to use in place of the embedded ones.")
    private @Nullable Path path;

    /** Returns the bundle's folder or zip, unless it is the embedded one. */
    public Optional<Path> path() {
        return Optional.ofNullable(path);
    }

    public Bundle open() {
        return path().map(Bundle::open).orElseGet(Bundle::embedded);
    }
}
