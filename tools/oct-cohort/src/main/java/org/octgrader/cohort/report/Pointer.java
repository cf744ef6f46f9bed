package org.octgrader.cohort.report;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.grading.Label;
import org.octgrader.io.report.Focus;

/**
 * Where a reviewer should look in one scan.
 *
 * @param bScans how many B-scans the scan has
 * @param looks up to three of them, the most telling first
 */
record Pointer(ScanName name, Optional<LocalDate> date, int bScans, List<Focus> looks) {
    private static final int MOST = 3;

    /**
     * Points at the strongest B-scan for each topic, and then at the next strongest. A B-scan that does not show its topic
     * is taken only where none does, so that a case of fluid is not illustrated by a dry retina.
     */
    static Pointer to(CohortScan scan, List<List<? extends Label>> topics) {
        List<List<Focus>> rankings = topics.stream()
                .map(topic -> Focus.on(scan.grading(), topic))
                .map(Pointer::positivesIfAny)
                .toList();
        List<Focus> looks = new ArrayList<>();
        for (int rank = 0; rank < MOST; rank++) {
            for (List<Focus> ranking : rankings) {
                if (rank < ranking.size() && looks.size() < MOST) {
                    Focus next = ranking.get(rank);
                    if (looks.stream().noneMatch(look -> look.bScan() == next.bScan())) {
                        looks.add(next);
                    }
                }
            }
        }
        return new Pointer(
                ScanName.of(scan),
                scan.subject().date(),
                scan.grading().biomarkers().bScans().size(),
                List.copyOf(looks));
    }

    private static List<Focus> positivesIfAny(List<Focus> ranking) {
        List<Focus> positives =
                ranking.stream().filter(focus -> focus.finding().isPresent()).toList();
        return positives.isEmpty() ? ranking : positives;
    }
}
