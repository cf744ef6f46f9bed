package org.octgrader.examples;

import java.nio.file.Path;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;

/** Grades one file. */
public final class GradeFile {
    private GradeFile() {}

    public static void main(String[] args) {
        OctVolume volume = OctFiles.read(Path.of(args[0]));
        try (OctGrader grader = OctGrader.create()) {
            Grading result = grader.grade(volume);
            System.out.println(result.staging());
            System.out.println(result.biomarkers().bScansWith(Biomarker.SRF));
        }
    }
}
