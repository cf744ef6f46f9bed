package org.octgrader.cohort.report;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.io.report.Verdict;
import org.octgrader.measurement.Rates;
import org.octgrader.staging.ScreeningPolicy;
import org.octgrader.staging.StageFinding;
import org.octgrader.timeline.Onset;
import org.octgrader.timeline.Timeline;
import org.octgrader.timeline.Visit;

/** Collects the scans of one eye, keeping of each only its stage, its figures and where to look. */
final class EyeScans {
    private final Subject subject;
    private final List<Visit> visits = new ArrayList<>();
    private final List<Rates.Dated> measured = new ArrayList<>();
    private final IdentityHashMap<Visit, Details> details = new IdentityHashMap<>();

    private record Details(ScanName name, Optional<String> lesionsIfAlone, Map<StageFinding, Pointer> pointers) {}

    EyeScans(Subject subject) {
        this.subject = subject;
    }

    boolean isOf(Subject other) {
        return subject.patient().equals(other.patient()) && subject.eye().equals(other.eye());
    }

    void add(CohortScan scan) {
        ScanName name = ScanName.of(scan);
        Visit visit = Visit.of(name.toString(), scan.subject().date().orElseThrow(), scan.grading());
        Map<StageFinding, Pointer> byFinding = new EnumMap<>(StageFinding.class);
        for (StageFinding finding : List.of(StageFinding.MNV, StageFinding.MA, StageFinding.DRUSEN)) {
            byFinding.put(finding, Pointer.to(scan, List.of(finding.biomarkers())));
        }
        visits.add(visit);
        scan.figures().ifPresent(figures -> measured.add(new Rates.Dated(visit.date(), figures)));
        Optional<String> lesions = Optional.of(new Verdict(scan.grading()))
                .filter(Verdict::isGradedAlone)
                .map(Verdict::headline);
        details.put(visit, new Details(name, lesions, byFinding));
    }

    ScanName name(Visit visit) {
        return details(visit).name();
    }

    /** Returns what a visit's scan shows, where it is a single B-scan and so has no stage to say it. */
    Optional<String> lesionsIfAlone(Visit visit) {
        return details(visit).lesionsIfAlone();
    }

    Eye eye(ScreeningPolicy policy) {
        return new Eye(
                subject.patient().orElseThrow(),
                subject.eye().orElseThrow(),
                Timeline.of(visits, policy),
                Rates.of(measured));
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
        return Objects.requireNonNull(details(visit).pointers().get(onset.finding()));
    }

    private Details details(Visit visit) {
        return Objects.requireNonNull(details.get(visit));
    }
}
