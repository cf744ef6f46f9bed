package org.octgrader.staging;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Call;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.quality.Ungradable;

/**
 * Turns the stager's four findings into a stage, in the order fluid, atrophy, drusen, normal, and checks it against the
 * biomarkers. The published stager saw only eyes known to have AMD, and we cannot assume that. Immutable.
 *
 * @param biomarkers the volume's biomarkers
 * @param findings the stager's assessed findings
 * @param coverage whether enough was graded to rule anything out
 * @param scanDoubts what is doubtful about the scan itself; with any, no stage or finding is confident
 * @param assumeAmd whether the eye is known to have AMD, so that any fluid is neovascular
 */
public record StageRules(
        VolumeBiomarkers biomarkers,
        Map<StageFinding, VolumeFinding> findings,
        Coverage coverage,
        List<Notice> scanDoubts,
        boolean assumeAmd) {
    static final List<Biomarker> FIBROVASCULAR = List.of(Biomarker.FPED);
    static final List<Biomarker> SIGNS_OF_AMD = List.of(Biomarker.DRUSEN, Biomarker.RPD, Biomarker.FPED);

    private record Verdict(Stage stage, StageReason code, String reason) {}

    /** Copies the collections. */
    public StageRules {
        findings = Map.copyOf(findings);
        scanDoubts = List.copyOf(scanDoubts);
    }

    /** Returns the stage, carrying along each B-scan's classes and the stager's level of evidence. */
    public Staging stage(List<Set<StageFinding>> bScanClasses, String evidence) {
        Verdict verdict = verdict();
        StageDoubts doubter = new StageDoubts(biomarkers, findings, coverage, scanDoubts);
        List<Notice> doubts = doubter.about(verdict.code());
        boolean decided = !verdict.code().restsOn().isEmpty();
        return new Staging(
                verdict.stage(),
                decided && doubts.isEmpty(),
                verdict.code(),
                verdict.reason() + (decided && !doubts.isEmpty() ? "; but " + inWords(doubts) : ""),
                doubts,
                Optional.of(coverage),
                doubter.findingsUnder(verdict.stage()),
                bScanClasses,
                evidence);
    }

    private Verdict verdict() {
        if (biomarkers.gradableCount() == 0) {
            return new Verdict(
                    Stage.UNGRADABLE,
                    StageReason.NOTHING_GRADABLE,
                    "no B-scan can be graded: " + commonestFault().description());
        }
        if (biomarkers.bScans().size() == 1) {
            return indeterminate(StageReason.LONE_BSCAN, "a lone B-scan has no volume stage");
        }
        if (findings.isEmpty()) {
            return indeterminate(StageReason.NOT_ASSESSED, "the bundle assesses no stage for this volume");
        }
        for (StageFinding late : List.of(StageFinding.MNV, StageFinding.MA)) {
            if (isPresent(late)) {
                return restsOnOneBScan(late) ? tooLittle(late) : late == StageFinding.MNV ? fluid() : atrophy();
            }
            if (support(late.biomarkers()) == Support.FIRM) {
                return indeterminate(StageReason.STAGER_DISAGREES, "only the biomarkers show " + late.description());
            }
        }
        return withoutLateFinding();
    }

    private Verdict fluid() {
        if (assumeAmd) {
            return new Verdict(Stage.NEOVASCULAR, StageReason.FLUID_AMD_ASSUMED, "fluid in an eye assumed to have AMD");
        }
        // Pictures that are not one raster may be of two eyes, one with fluid and the other with drusen.
        boolean mayBeMixed = scanDoubts.stream().anyMatch(doubt -> doubt.code() == NoticeCode.BROKEN_RASTER);
        VolumeBiomarkers sameEye = mayBeMixed
                ? new VolumeBiomarkers(biomarkers.bScans().stream()
                        .filter(grade -> grade.showsAny(StageFinding.MNV.biomarkers()))
                        .toList())
                : biomarkers;
        return Support.of(sameEye, SIGNS_OF_AMD) == Support.FIRM
                ? new Verdict(Stage.NEOVASCULAR, StageReason.FLUID_WITH_AMD, "fluid with drusen or a fibrovascular PED")
                : new Verdict(
                        Stage.FLUID_CAUSE_UNKNOWN,
                        StageReason.FLUID_WITHOUT_AMD,
                        "fluid with no clear drusen or fibrovascular PED");
    }

    private Verdict atrophy() {
        return new Verdict(
                Stage.GEOGRAPHIC_ATROPHY, StageReason.ATROPHY, rulesOutFluid() ? "atrophy without fluid" : "atrophy");
    }

    private Verdict withoutLateFinding() {
        if (support(FIBROVASCULAR) == Support.FIRM) {
            return new Verdict(
                    Stage.UNCLASSIFIED,
                    StageReason.FIBROVASCULAR_PED,
                    "a fibrovascular PED" + (rulesOutFluid() ? " without fluid, as in a treated eye" : ""));
        }
        if (!findings.containsKey(StageFinding.MNV)) {
            return indeterminate(StageReason.NOT_ASSESSED, "fluid is not assessed");
        }
        if (!coverage.isSufficient()) {
            return indeterminate(
                    StageReason.TOO_LITTLE_COVERAGE,
                    "late disease cannot be ruled out: " + inWords(coverage.shortfalls()));
        }
        if (isPresent(StageFinding.DRUSEN)) {
            return restsOnOneBScan(StageFinding.DRUSEN)
                    ? tooLittle(StageFinding.DRUSEN)
                    : new Verdict(Stage.EARLY_INTERMEDIATE, StageReason.DRUSEN_ALONE, "drusen without fluid");
        }
        return withoutFinding();
    }

    private Verdict withoutFinding() {
        for (Label lesion : biomarkers.lesions()) {
            if (support(List.of(lesion)) == Support.FIRM) {
                return new Verdict(
                        Stage.UNCLASSIFIED,
                        StageReason.OTHER_LESION,
                        lesion.description() + ", possibly of another disease");
            }
        }
        if (support(biomarkers.lesions()).compareTo(Support.LONE) >= 0) {
            return indeterminate(StageReason.ISOLATED_LESION, "a lesion on isolated B-scans only");
        }
        if (isPresent(StageFinding.NORMAL)) {
            return new Verdict(Stage.NORMAL, StageReason.NO_LESION, "no lesion found");
        }
        // A few odd B-scans, at the disc or under a vessel, must not make a healthy eye read as diseased.
        int healthy = biomarkers.count(Biomarker.HEALTHY).orElse(biomarkers.gradableCount());
        return findings.containsKey(StageFinding.NORMAL) && 2 * healthy < biomarkers.gradableCount()
                ? new Verdict(
                        Stage.UNCLASSIFIED,
                        StageReason.NOT_NORMAL,
                        "not normal, but with no finding of AMD: possibly another disease")
                : indeterminate(StageReason.NOT_SHOWN_NORMAL, "no lesion found, but not shown to be normal");
    }

    private Ungradable commonestFault() {
        Map<Ungradable, Long> counts = biomarkers.bScans().stream()
                .flatMap(grade -> grade.ungradable().stream())
                .collect(Collectors.groupingBy(fault -> fault, TreeMap::new, Collectors.counting()));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private boolean rulesOutFluid() {
        return findings.containsKey(StageFinding.MNV) && coverage.isSufficient();
    }

    private boolean restsOnOneBScan(StageFinding finding) {
        return !biomarkers.notAssessed().containsAll(finding.biomarkers())
                && Support.showing(biomarkers, finding.biomarkers()).size() <= 1;
    }

    private boolean isPresent(StageFinding finding) {
        VolumeFinding found = findings.get(finding);
        return found != null && found.call() == Call.PRESENT;
    }

    private Support support(List<? extends Label> lesions) {
        return Support.of(biomarkers, lesions);
    }

    private static Verdict tooLittle(StageFinding finding) {
        return indeterminate(StageReason.ISOLATED_LESION, finding.description() + " on one B-scan at most");
    }

    private static Verdict indeterminate(StageReason code, String reason) {
        return new Verdict(Stage.INDETERMINATE, code, reason);
    }

    private static String inWords(List<Notice> doubts) {
        return doubts.stream().map(Notice::text).collect(Collectors.joining(", and "));
    }
}
