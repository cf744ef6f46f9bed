package org.octgrader.staging;

import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.octgrader.grading.Call;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;

/** Finds what speaks against a stage, and against each finding. The components are those of {@link StageRules}. */
record StageDoubts(
        VolumeBiomarkers biomarkers,
        Map<StageFinding, VolumeFinding> findings,
        Coverage coverage,
        List<Notice> scanDoubts) {
    /** Returns the doubts about a stage that was given for this reason. */
    List<Notice> about(StageReason reason) {
        Set<Notice> doubts = new LinkedHashSet<>();
        if (!reason.restsOn().isEmpty()) {
            reason.restsOn().forEach(decider -> doubts.addAll(uncertaintyOf(decider)));
            if (reason != StageReason.NO_LESION && call(StageFinding.NORMAL) == Call.PRESENT) {
                doubts.add(new Notice(NoticeCode.ALSO_CALLED_NORMAL, "the stager also calls it normal"));
            }
            if (call(StageFinding.MNV) == Call.NOT_ASSESSED) {
                doubts.add(new Notice(NoticeCode.FLUID_NOT_ASSESSED, "fluid is not assessed"));
            }
            doubts.addAll(hintsAgainst(reason));
        }
        // Neovascular is the one stage that no unseen B-scan could change.
        if (reason != StageReason.FLUID_WITH_AMD
                && reason != StageReason.FLUID_AMD_ASSUMED
                && reason != StageReason.LONE_BSCAN
                && reason != StageReason.NOTHING_GRADABLE) {
            doubts.addAll(coverage.shortfalls());
        }
        doubts.addAll(scanDoubts);
        return List.copyOf(doubts);
    }

    /** Returns the findings, each with the doubts that its own dropout runs cannot know of. */
    Map<StageFinding, VolumeFinding> findingsUnder(Stage stage) {
        Map<StageFinding, VolumeFinding> doubted = new EnumMap<>(StageFinding.class);
        findings.forEach((name, finding) -> {
            Set<NoticeCode> codes = new LinkedHashSet<>();
            if (name.claimsAbsence(finding.call())) {
                coverage.shortfalls().forEach(shortfall -> codes.add(shortfall.code()));
                hintAt(name).forEach(hint -> codes.add(hint.code()));
            }
            scanDoubts.forEach(doubt -> codes.add(doubt.code()));
            if (stage == Stage.INDETERMINATE) {
                codes.add(NoticeCode.STAGE_UNSETTLED);
            }
            doubted.put(
                    name,
                    new VolumeFinding(
                            finding.runs(), finding.threshold(), finding.marginThreshold(), List.copyOf(codes)));
        });
        return doubted;
    }

    private List<Notice> uncertaintyOf(StageFinding name) {
        VolumeFinding finding = findings.get(name);
        if (finding == null || finding.isDecisive()) {
            return List.of();
        }
        return List.of(
                finding.runsDisagree()
                        ? new Notice(NoticeCode.RUNS_DISAGREE, "the dropout runs disagree on " + name.description())
                        : new Notice(NoticeCode.LOW_MARGIN, "the margin is low for " + name.description()));
    }

    private Set<Notice> hintsAgainst(StageReason reason) {
        Set<Notice> hints = new LinkedHashSet<>();
        for (StageFinding decider : reason.restsOn()) {
            if (decider.isLate() && call(decider) != Call.PRESENT) {
                hints.addAll(hintAt(decider));
            }
        }
        hints.addAll(
                switch (reason) {
                    case FLUID_WITHOUT_AMD -> hint(NoticeCode.HINT_OF_AMD, "AMD", StageRules.SIGNS_OF_AMD);
                    case DRUSEN_ALONE -> hint(NoticeCode.HINT_OF_PED, "a fibrovascular PED", StageRules.FIBROVASCULAR);
                    case NO_LESION -> hintAt(StageFinding.NORMAL);
                    default -> List.of();
                });
        return hints;
    }

    /** Returns what the B-scans show of the lesions that a finding would rule out. */
    private List<Notice> hintAt(StageFinding finding) {
        return switch (finding) {
            case MNV -> hint(NoticeCode.HINT_OF_FLUID, "fluid", finding.biomarkers());
            case MA -> hint(NoticeCode.HINT_OF_ATROPHY, "atrophy", finding.biomarkers());
            case DRUSEN -> hint(NoticeCode.HINT_OF_AMD, "drusen", finding.biomarkers());
            case NORMAL -> hint(NoticeCode.HINT_OF_LESION, "a lesion", biomarkers.lesions());
        };
    }

    private List<Notice> hint(NoticeCode code, String what, List<? extends Label> lesions) {
        return Support.of(biomarkers, lesions) == Support.NONE
                ? List.of()
                : List.of(new Notice(code, "some B-scans hint at " + what, Support.showing(biomarkers, lesions)));
    }

    private Call call(StageFinding name) {
        VolumeFinding finding = findings.get(name);
        return finding == null ? Call.NOT_ASSESSED : finding.call();
    }
}
