package org.octgrader.synthetic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.quality.Ungradable;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.staging.Coverage;
import org.octgrader.staging.DropoutRuns;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.StageRules;
import org.octgrader.staging.VolumeFinding;

/**
 * Results for testing code that uses a {@link org.octgrader.result.Grader}. No model runs. The real rules stage the made-up
 * biomarkers, so the parts of a result agree with one another, and its provenance says that it is made up. Thread-safe.
 */
public final class MadeUpGradings {
    private static final int B_SCANS = 25;
    private static final int LESION_FROM = 10;
    private static final int LESION_TO = 15;
    private static final String MADE_UP = "made up for a test";

    private MadeUpGradings() {}

    /** Returns a result with this stage: 25 B-scans with its usual lesions, or a lone B-scan for INDETERMINATE. */
    public static Grading staged(Stage stage) {
        return switch (stage) {
            case NORMAL -> showing();
            case EARLY_INTERMEDIATE -> showing(Biomarker.DRUSEN);
            case NEOVASCULAR -> showing(Biomarker.SRF, Biomarker.DRUSEN);
            case GEOGRAPHIC_ATROPHY -> showing(Biomarker.GA, Biomarker.DRUSEN);
            case FLUID_CAUSE_UNKNOWN -> showing(Biomarker.IRC);
            case UNCLASSIFIED -> showing(Biomarker.FPED);
            case INDETERMINATE -> of(List.of(bScan()));
            case UNGRADABLE -> of(Collections.nCopies(B_SCANS, ungradable(Ungradable.LOW_SIGNAL)));
        };
    }

    /** Returns a result for 25 B-scans, of which those numbered 10 to 14 show these lesions and the rest are healthy. */
    public static Grading showing(Biomarker... lesions) {
        List<BScanGrade> grades = new ArrayList<>(Collections.nCopies(B_SCANS, bScan()));
        Collections.fill(grades.subList(LESION_FROM, LESION_TO), bScan(lesions));
        return of(grades);
    }

    /** Returns a result as {@link #staged} does, but not confident, because the device is unknown. */
    public static Grading doubtful(Stage stage) {
        Notice doubt = new Notice(NoticeCode.UNKNOWN_DEVICE, "the device is not known");
        return of(staged(stage).biomarkers(), List.of(doubt));
    }

    /** Returns the result for these B-scans. A volume finding is not assessed where its biomarkers are not. */
    public static Grading of(List<BScanGrade> bScans) {
        return of(new VolumeBiomarkers(bScans), List.of());
    }

    /** Returns a B-scan with these lesions at a probability of 0.99 and the others at 0.01; with none, it is HEALTHY. */
    public static BScanGrade bScan(Biomarker... lesions) {
        List<Biomarker> present = lesions.length == 0 ? List.of(Biomarker.HEALTHY) : List.of(lesions);
        Map<Biomarker, Finding> findings = new EnumMap<>(Biomarker.class);
        Biomarker.ALL.forEach(label -> findings.put(label, Finding.of(probability(present.contains(label)), 0.5)));
        return new BScanGrade(findings, Optional.empty(), OptionalDouble.empty());
    }

    /** Returns a B-scan that could not be graded. */
    public static BScanGrade ungradable(Ungradable reason) {
        return new BScanGrade(Map.of(), Optional.of(reason), OptionalDouble.empty());
    }

    private static Grading of(VolumeBiomarkers biomarkers, List<Notice> doubts) {
        StageRules rules = new StageRules(biomarkers, findings(biomarkers), Coverage.of(biomarkers), doubts, false);
        Provenance provenance =
                new Provenance(MADE_UP, "0".repeat(64), MADE_UP, "float", "cpu", false, true, false, 0, "none");
        return new Grading(0, biomarkers, rules.stage(List.of(), MADE_UP), List.of(), provenance, Optional.empty());
    }

    private static Map<StageFinding, VolumeFinding> findings(VolumeBiomarkers biomarkers) {
        Map<StageFinding, VolumeFinding> findings = new EnumMap<>(StageFinding.class);
        for (StageFinding finding : StageFinding.values()) {
            if (biomarkers.gradableCount() > 1 && !biomarkers.notAssessed().containsAll(finding.biomarkers())) {
                boolean present = finding == StageFinding.NORMAL
                        ? !anyShows(biomarkers, Biomarker.LESIONS)
                        : anyShows(biomarkers, finding.biomarkers());
                DropoutRuns runs = new DropoutRuns(Collections.nCopies(DropoutRuns.COUNT, probability(present)));
                findings.put(finding, new VolumeFinding(runs, 0.5, 0.8));
            }
        }
        return findings;
    }

    private static boolean anyShows(VolumeBiomarkers biomarkers, List<Biomarker> lesions) {
        return biomarkers.bScans().stream().anyMatch(grade -> grade.showsAny(lesions));
    }

    private static double probability(boolean present) {
        return present ? 0.99 : 0.01;
    }
}
