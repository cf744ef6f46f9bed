package org.octgrader.staging;

import java.util.List;
import java.util.stream.IntStream;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;

/** How strongly a volume's B-scans show some lesions. Among a hundred B-scans, one is often wrong. */
enum Support {
    /** On no B-scan, or on one without confidence. */
    NONE,
    /** On several B-scans, none with confidence. */
    FAINT,
    /** Confident on a B-scan, but not present on either neighbour. */
    LONE,
    /** Confident on a B-scan, and present on a neighbour. */
    FIRM;

    static Support of(VolumeBiomarkers volume, List<? extends Label> lesions) {
        List<BScanGrade> grades = volume.bScans();
        Support support = showing(volume, lesions).size() > 1 ? FAINT : NONE;
        for (int i = 0; i < grades.size(); i++) {
            BScanGrade grade = grades.get(i);
            if (lesions.stream().anyMatch(lesion -> grade.finding(lesion).isConfidentlyPresent())) {
                if ((i > 0 && grades.get(i - 1).showsAny(lesions))
                        || (i + 1 < grades.size() && grades.get(i + 1).showsAny(lesions))) {
                    return FIRM;
                }
                support = LONE;
            }
        }
        return support;
    }

    /** Returns the positions of the B-scans that show any of these lesions. */
    static List<Integer> showing(VolumeBiomarkers volume, List<? extends Label> lesions) {
        return IntStream.range(0, volume.bScans().size())
                .filter(index -> volume.bScans().get(index).showsAny(lesions))
                .boxed()
                .toList();
    }
}
