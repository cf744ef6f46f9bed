package org.octgrader.cohort.report;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.staging.ScreeningPolicy;
import org.octgrader.staging.StageFinding;
import org.octgrader.timeline.Onset;
import org.octgrader.timeline.Timeline;
import org.octgrader.timeline.Visit;

/** Collects the scans of one eye, keeping of each only its stage and where to look. */
final class EyeScans {
    private final Subject subject;
    private final List<Visit> visits = new ArrayList<>();
    private final IdentityHashMap<Visit, Map<StageFinding, Pointer>> pointers = new IdentityHashMap<>();

    EyeScans(Subject subject) {
        this.subject = subject;
    }

    boolean isOf(Subject other) {
        return subject.patient().equals(other.patient()) && subject.eye().equals(other.eye());
    }

    void add(CohortScan scan) {
        int series = scan.grading().series();
        Visit visit = new Visit(
                scan.image() + (series == 0 ? "" : ", series " + series),
                scan.subject().date().orElseThrow(),
                scan.grading().staging());
        Map<StageFinding, Pointer> byFinding = new EnumMap<>(StageFinding.class);
        for (StageFinding finding : List.of(StageFinding.MNV, StageFinding.MA, StageFinding.DRUSEN)) {
            byFinding.put(finding, Pointer.to(scan, finding));
        }
        visits.add(visit);
        pointers.put(visit, byFinding);
    }

    Eye eye(ScreeningPolicy policy) {
        return new Eye(subject.patient().orElseThrow(), subject.eye().orElseThrow(), Timeline.of(visits, policy));
    }

    /** Returns the onsets that have a scan on either side, as cases to review. */
    List<ReviewCase> conversions(Eye eye) {
        return eye.timeline().onsets().stream()
                .flatMap(onset -> onset.lastWithout().stream()
                        .map(before -> ReviewCase.ofConversion(
                                subject, onset, pointer(before, onset), pointer(onset.firstWith(), onset))))
                .toList();
    }

    private Pointer pointer(Visit visit, Onset onset) {
        return Objects.requireNonNull(
                Objects.requireNonNull(pointers.get(visit)).get(onset.finding()));
    }
}
