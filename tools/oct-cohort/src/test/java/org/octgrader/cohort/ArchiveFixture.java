package org.octgrader.cohort;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty archive. */
abstract class ArchiveFixture {
    @TempDir
    Path folder;

    Archives archive;

    @BeforeEach
    void makeArchive() throws IOException {
        archive = new Archives(folder);
    }
}
