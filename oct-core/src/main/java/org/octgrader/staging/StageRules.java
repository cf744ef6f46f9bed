package org.octgrader.staging;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Call;
import org.octgrader.grading.VolumeBiomarkers;

/**
 * Turns the stager's four findings into a stage, in the order fluid, atrophy, drusen, normal, and checks it against the
 * biomarkers. The published stager saw only eyes known to have AMD, and we cannot assume that. Immutable.
 *
 * @param biomarkers the volume's biomarkers
 * @param findings the stager's assessed findings
 * @param lostBScans how many B-scans could not be read
 * @param mismatches clauses that say how the scan differs from what the bundle was checked on; with any, no stage is
 *     confident
 * @param assumeAmd whether the eye is known to have AMD, so that any fluid is neovascular
 */
public record StageRules(
        VolumeBiomarkers biomarkers,
        Map<StageFinding, VolumeFinding> findings,
        int lostBScans,
        List<String> mismatches,
        boolean assumeAmd) {
    /**
     * To rule out late disease a volume needs this many gradable B-scans, two thirds of all its B-scans, and four fifths
     * of those in its central third. A lost B-scan counts as central.
     */
    public static final int LEAST_GRADABLE = 15;

    private static final List<Biomarker> FIBROVASCULAR = List.of(Biomarker.FPED);
    private static final List<Biomarker> SIGNS_OF_AMD = List.of(Biomarker.DRUSEN, Biomarker.RPD, Biomarker.FPED);

    /** A stage, why, and the findings whose calls it rests on. */
    private record Verdict(Stage stage, String reason, List<StageFinding> restsOn) {
        Verdict(Stage stage, String reason, StageFinding... restsOn) {
            this(stage, reason, List.of(restsOn));
        }
    }

    /** Copies the collections. */
    public StageRules {
        findings = Map.copyOf(findings);
        mismatches = List.copyOf(mismatches);
    }

    /** Returns the stage, carrying along each B-scan's classes and the stager's level of evidence. */
    public Staging stage(List<Set<StageFinding>> bScanClasses, String evidence) {
        Verdict verdict = verdict();
        List<String> doubts = verdict.restsOn().isEmpty() ? List.of() : doubts(verdict);
        String reason = verdict.reason() + (doubts.isEmpty() ? "" : "; but " + String.join(", and ", doubts));
        boolean confident = !verdict.restsOn().isEmpty() && doubts.isEmpty();
        return new Staging(verdict.stage(), confident, reason, findings, bScanClasses, evidence);
    }

    private Verdict verdict() {
        if (biomarkers.gradableCount() == 0) {
            String why = biomarkers.bScans().get(0).ungradable().orElseThrow().description();
            return new Verdict(Stage.UNGRADABLE, "no B-scan can be graded: " + why);
        }
        if (biomarkers.bScans().size() == 1) {
            return new Verdict(Stage.INDETERMINATE, "a lone B-scan has no volume stage");
        }
        if (findings.isEmpty()) {
            return new Verdict(Stage.INDETERMINATE, "the bundle assesses no stage for this volume");
        }
        for (StageFinding late : List.of(StageFinding.MNV, StageFinding.MA)) {
            if (isPresent(late)) {
                return restsOnOneBScan(late) ? tooLittle(late) : late == StageFinding.MNV ? fluid() : atrophy();
            }
            if (support(late.biomarkers()) == Support.FIRM) {
                return new Verdict(Stage.INDETERMINATE, "only the biomarkers show " + late.description());
            }
        }
        return withoutLateFinding();
    }

    private Verdict fluid() {
        if (assumeAmd) {
            return new Verdict(Stage.NEOVASCULAR, "fluid in an eye assumed to have AMD", StageFinding.MNV);
        }
        return support(SIGNS_OF_AMD) == Support.FIRM
                ? new Verdict(Stage.NEOVASCULAR, "fluid with drusen or a fibrovascular PED", StageFinding.MNV)
                : new Verdict(
                        Stage.FLUID_CAUSE_UNKNOWN, "fluid with no clear drusen or fibrovascular PED", StageFinding.MNV);
    }

    private static Verdict atrophy() {
        return new Verdict(Stage.GEOGRAPHIC_ATROPHY, "atrophy without fluid", StageFinding.MA, StageFinding.MNV);
    }

    private Verdict withoutLateFinding() {
        if (support(FIBROVASCULAR) == Support.FIRM) {
            return new Verdict(
                    Stage.UNCLASSIFIED, "a fibrovascular PED without fluid, as in a treated eye", StageFinding.MNV);
        }
        if (!findings.containsKey(StageFinding.MNV)) {
            return new Verdict(Stage.INDETERMINATE, "fluid is not assessed");
        }
        if (!coversTheMacula()) {
            return new Verdict(Stage.INDETERMINATE, "too few gradable central B-scans to rule out late disease");
        }
        if (isPresent(StageFinding.DRUSEN)) {
            return restsOnOneBScan(StageFinding.DRUSEN)
                    ? tooLittle(StageFinding.DRUSEN)
                    : new Verdict(
                            Stage.EARLY_INTERMEDIATE,
                            "drusen without fluid",
                            StageFinding.DRUSEN,
                            StageFinding.MNV,
                            StageFinding.MA);
        }
        for (Biomarker lesion : Biomarker.LESIONS) {
            if (support(List.of(lesion)) == Support.FIRM) {
                return new Verdict(Stage.UNCLASSIFIED, lesion.description() + ", possibly of another disease");
            }
        }
        if (support(Biomarker.LESIONS).compareTo(Support.LONE) >= 0) {
            return new Verdict(Stage.INDETERMINATE, "a lesion on isolated B-scans only");
        }
        if (isPresent(StageFinding.NORMAL)) {
            return new Verdict(Stage.NORMAL, "no lesion found", StageFinding.values());
        }
        // A few odd B-scans, at the disc or under a vessel, must not make a healthy eye read as diseased.
        int healthy = biomarkers.count(Biomarker.HEALTHY).orElse(biomarkers.gradableCount());
        return findings.containsKey(StageFinding.NORMAL) && 2 * healthy < biomarkers.gradableCount()
                ? new Verdict(Stage.UNCLASSIFIED, "not normal, but with no finding of AMD: possibly another disease")
                : new Verdict(Stage.INDETERMINATE, "no lesion found, but not shown to be normal");
    }

    private List<String> doubts(Verdict verdict) {
        List<String> doubts = new ArrayList<>();
        for (StageFinding decider : verdict.restsOn()) {
            VolumeFinding finding = findings.get(decider);
            if (finding != null && !finding.isConfident()) {
                doubts.add((finding.runsDisagree() ? "the dropout runs disagree on " : "the margin is low for ")
                        + decider.description());
            }
        }
        if (verdict.stage() != Stage.NORMAL && isPresent(StageFinding.NORMAL)) {
            doubts.add("the stager also calls it normal");
        }
        if (verdict.stage() == Stage.FLUID_CAUSE_UNKNOWN && support(SIGNS_OF_AMD) != Support.NONE) {
            doubts.add("some B-scans hint at AMD");
        }
        if (!isPresent(StageFinding.MNV) && support(StageFinding.MNV.biomarkers()) != Support.NONE) {
            doubts.add("some B-scans hint at fluid");
        }
        if (verdict.stage() == Stage.EARLY_INTERMEDIATE && support(FIBROVASCULAR) != Support.NONE) {
            doubts.add("some B-scans hint at a fibrovascular PED");
        }
        if (verdict.stage() == Stage.NORMAL && support(Biomarker.LESIONS) != Support.NONE) {
            doubts.add("some B-scans hint at a lesion");
        }
        doubts.addAll(mismatches);
        return doubts;
    }

    private boolean coversTheMacula() {
        List<BScanGrade> all = biomarkers.bScans();
        List<BScanGrade> central = all.subList(all.size() / 3, all.size() - all.size() / 3);
        long gradableCentral = central.stream().filter(BScanGrade::isGradable).count();
        return biomarkers.gradableCount() >= LEAST_GRADABLE
                && 3L * biomarkers.gradableCount() >= 2L * (all.size() + lostBScans)
                && 5 * gradableCentral >= 4L * (central.size() + lostBScans);
    }

    private boolean restsOnOneBScan(StageFinding finding) {
        return !biomarkers.notAssessed().containsAll(finding.biomarkers())
                && Support.count(biomarkers, finding.biomarkers()) <= 1;
    }

    private static Verdict tooLittle(StageFinding finding) {
        return new Verdict(Stage.INDETERMINATE, finding.description() + " on one B-scan at most");
    }

    private boolean isPresent(StageFinding finding) {
        VolumeFinding found = findings.get(finding);
        return found != null && found.call() == Call.PRESENT;
    }

    private Support support(List<Biomarker> lesions) {
        return Support.of(biomarkers, lesions);
    }
}
