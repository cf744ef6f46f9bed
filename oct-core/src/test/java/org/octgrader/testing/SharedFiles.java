package org.octgrader.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds real scans and labels in {@code ../shared}, beside the checkout. They are not part of the project. */
public final class SharedFiles {
    private SharedFiles() {}

    /** Returns the root of the checkout. */
    public static Path projectRoot() {
        return Path.of(System.getProperty("project.root", ".."))
                .toAbsolutePath()
                .normalize();
    }

    /** Returns a shared file. Where it is missing the calling test is skipped, or fails when CI=true. */
    public static Path require(String relativePath) {
        Path path = projectRoot().resolveSibling("shared").resolve(relativePath);
        skipUnless(Files.exists(path), "needs " + path);
        return path;
    }

    /** Skips the calling test when something that it needs is missing, or fails it when CI=true. */
    public static void skipUnless(boolean available, String need) {
        if ("true".equals(System.getenv("CI"))) {
            assertTrue(available, need);
        }
        assumeTrue(available, need);
    }
}
