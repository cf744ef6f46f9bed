package org.octgrader.cohort.report;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.result.Grading;
import org.octgrader.staging.StageFinding;

/** Where a reviewer should look for one finding in one scan: up to three B-scans, the likeliest first. */
record Pointer(String image, int series, Optional<LocalDate> date, List<Integer> bScans) {
    private static final int MOST = 3;

    static Pointer to(CohortScan scan, StageFinding finding) {
        Grading grading = scan.grading();
        List<BScanGrade> grades = grading.biomarkers().bScans();
        double[] scores = IntStream.range(0, grades.size())
                .mapToDouble(index -> score(grading, index, finding))
                .toArray();
        List<Integer> best = IntStream.range(0, grades.size())
                .filter(index -> grades.get(index).isGradable())
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(index -> -scores[index])
                        .thenComparingInt(index -> Math.abs(index - grades.size() / 2)))
                .limit(MOST)
                .toList();
        return new Pointer(scan.image(), grading.series(), scan.subject().date(), best);
    }

    private static double score(Grading grading, int index, StageFinding finding) {
        // Doubt about a normal eye is settled on its least normal B-scans.
        boolean normal = finding == StageFinding.NORMAL;
        BScanGrade grade = grading.biomarkers().bScans().get(index);
        double likeliest = (normal ? Biomarker.LESIONS : finding.biomarkers())
                .stream()
                        .mapToDouble(
                                lesion -> grade.finding(lesion).probability().orElse(0))
                        .max()
                        .orElse(0);
        List<Set<StageFinding>> classes = grading.staging().bScanClasses();
        return likeliest + (!normal && !classes.isEmpty() && classes.get(index).contains(finding) ? 1 : 0);
    }
}
