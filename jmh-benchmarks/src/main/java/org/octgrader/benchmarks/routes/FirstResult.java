package org.octgrader.benchmarks.routes;

import java.nio.file.Path;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;

/** The least that an application does, for timing a cold JVM: {@code FirstResult FILE}. */
public final class FirstResult {
    private FirstResult() {}

    public static void main(String[] arguments) {
        try (OctGrader grader = OctGrader.create()) {
            System.out.println(grader.grade(OctFiles.read(Path.of(arguments[0]))));
        }
    }
}
