package org.octgrader.io.dicom.writing;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.octgrader.grading.Call;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;

/** What a Structured Report says of a grading. */
final class GradingContent {
    private static final Code CONFIDENT = Code.own("confident", "Confident");
    private static final Code DOUBT = Code.own("doubt", "Doubt");

    private GradingContent() {}

    static Content of(Grading grading) {
        Provenance made = grading.provenance();
        Content content = Content.container(Code.own("grading", "Grading"))
                .modifier(Content.text(Code.ALGORITHM_NAME, "OctGrader bundle " + made.bundle()))
                .modifier(Content.text(Code.ALGORITHM_VERSION, made.bundleDigest()))
                .modifier(Content.text(
                        Code.ALGORITHM_PARAMETERS,
                        String.format(
                                Locale.ROOT,
                                "precision=%s device=%s fast=%s guarded=%s assume_amd=%s seed=%s runtime=%s library=%s",
                                made.precision(),
                                made.device(),
                                made.fast(),
                                made.guarded(),
                                made.assumeAmd(),
                                made.seed(),
                                made.runtime(),
                                made.libraryVersion().orElse("unknown"))))
                // A viewer that shows only the first line must not show a stage without its doubts.
                .contains(Content.text(
                        Code.own("summary", "Summary"), grading.staging().toString()))
                .contains(stage(grading.staging()))
                .contains(findings(grading.staging()))
                .contains(biomarkers(grading.biomarkers(), made.evidence()));
        grading.notices().forEach(notice -> content.contains(notice(Code.WARNING, notice)));
        return content;
    }

    private static Content stage(Staging staging) {
        Content stage = Content.code(
                        Code.own("stage", "Stage of AMD"),
                        Code.own("stage." + staging.stage(), staging.stage().description()))
                .property(confident(staging.confident()))
                .property(Content.code(Code.own("reason", "Reason"), named("reason.", staging.code())));
        staging.doubts().forEach(doubt -> stage.property(notice(DOUBT, doubt)));
        return stage;
    }

    private static Content findings(Staging staging) {
        Content findings = Content.container(Code.own("findings", "Findings of the volume"));
        for (StageFinding name : StageFinding.values()) {
            Content finding = Content.code(Code.own("finding." + name, name.description()), call(staging.call(name)));
            staging.finding(name)
                    .ifPresent(assessed -> finding.property(Content.number(
                                    Code.PROBABILITY,
                                    Math.round(1000 * assessed.runs().mean()) / 10.0,
                                    "%"))
                            .property(confident(assessed.isConfident())));
            findings.contains(finding);
        }
        return findings;
    }

    private static Content biomarkers(VolumeBiomarkers biomarkers, String evidence) {
        Content all = Content.container(Code.own("biomarkers", "Biomarkers, on any graded B-scan"))
                .contains(Content.text(Code.own("evidence", "Evidence"), evidence))
                .contains(Content.number(
                        Code.own("bscans", "B-scans"), biomarkers.bScans().size(), "1"))
                .contains(Content.number(Code.own("bscans.graded", "B-scans graded"), biomarkers.gradableCount(), "1"));
        for (Label label : biomarkers.labels()) {
            Optional<List<Integer>> showing = biomarkers.bScansWith(label);
            Call call = showing.map(found -> found.isEmpty() ? Call.ABSENT : Call.PRESENT)
                    .orElse(Call.NOT_ASSESSED);
            Content biomarker = Content.code(Code.own("label." + label.name(), label.description()), call(call));
            showing.filter(found -> !found.isEmpty())
                    .ifPresent(found -> biomarker
                            .property(Content.number(
                                    Code.own("bscans.showing", "B-scans that show it"), found.size(), "1"))
                            .property(Content.text(
                                    Code.own("bscans.which", "Their positions in the volume, from 0"),
                                    found.stream().map(String::valueOf).collect(Collectors.joining(", ")))));
            all.contains(biomarker);
        }
        return all;
    }

    private static Content notice(Code kind, Notice notice) {
        return Content.code(kind, named("notice.", notice.code())).property(Content.text(Code.COMMENT, notice.text()));
    }

    private static Code named(String prefix, Enum<?> value) {
        return Code.own(
                prefix + value.name(), value.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    private static Content confident(boolean confident) {
        return Content.code(CONFIDENT, confident ? Code.YES : Code.NO);
    }

    private static Code call(Call call) {
        return switch (call) {
            case PRESENT -> Code.PRESENT;
            case ABSENT -> Code.ABSENT;
            case NOT_ASSESSED -> Code.NOT_EVALUATED;
        };
    }
}
