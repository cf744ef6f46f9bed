package org.octgrader.commands;

import org.jspecify.annotations.Nullable;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the user knows of the scans, and the files do not say. */
public final class ScanOptions {
    @Option(names = "--each", description = "Grade the files of a folder apart, not as one volume.")
    private boolean each;

    @Option(
            names = "--vendor",
            paramLabel = "MAKE",
            description = "The make, where a file does not say: ${COMPLETION-CANDIDATES}.")
    private @Nullable Vendor vendor;

    @Mixin
    private SpacingOption spacing;

    public Spacing spacing() {
        return spacing.spacing();
    }

    public boolean each() {
        return each;
    }

    public @Nullable Vendor vendor() {
        return vendor;
    }
}
