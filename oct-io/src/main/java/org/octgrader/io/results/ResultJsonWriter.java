package org.octgrader.io.results;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.DukeScore;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.scan.Region;
import org.octgrader.staging.Coverage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.staging.VolumeFinding;

/** A result as JSON. docs/result.schema.json describes it, and changes with it. */
public final class ResultJsonWriter {
    static final int FORMAT_VERSION = 2;

    private ResultJsonWriter() {}

    public static ObjectNode toTree(GradedScan scan) {
        Grading grading = scan.grading();
        VolumeBiomarkers biomarkers = grading.biomarkers();
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        root.put("format_version", FORMAT_VERSION).put("image", scan.image()).put("series", grading.series());
        texts(root.putArray("warnings"), grading.warnings());
        notices(root.putArray("notices"), grading.notices());
        root.putNull("region");
        grading.region().ifPresent(region -> region(root.putObject("region"), region));
        texts(root.putArray("not_assessed"), grading.notAssessed());
        staging(root.putObject("staging"), grading.staging());
        ArrayNode rules = root.putArray("labels");
        biomarkers
                .rules()
                .forEach(rule -> rules.addObject()
                        .put("label", rule.label().name())
                        .put("threshold", rule.threshold())
                        .put("withheld", rule.withheld().orElse(null)));
        ObjectNode counts = root.putObject("counts");
        for (Label label : biomarkers.labels()) {
            OptionalInt count = biomarkers.count(label);
            counts.put(label.name(), count.isPresent() ? Integer.valueOf(count.getAsInt()) : null);
        }
        root.putNull("duke_score");
        biomarkers.dukeScore().ifPresent(score -> dukeScore(root.putObject("duke_score"), score));
        root.put("quality_index", orNull(biomarkers.qualityIndex()));
        ArrayNode bScans = root.putArray("bscans");
        List<Set<StageFinding>> classes = grading.staging().bScanClasses();
        for (int index = 0; index < biomarkers.bScans().size(); index++) {
            ObjectNode node = bScans.addObject().put("bscan", index);
            bScan(node, biomarkers.bScans().get(index));
            if (!classes.isEmpty()) {
                texts(
                        node.putArray("classes"),
                        classes.get(index).stream().sorted().toList());
            }
        }
        provenance(root.putObject("provenance"), grading.provenance());
        return root;
    }

    private static void staging(ObjectNode node, Staging staging) {
        node.put("stage", staging.stage().name())
                .put("confident", staging.confident())
                .put("code", staging.code().name())
                .put("reason", staging.reason())
                .put("summary", staging.summary())
                .put("evidence", staging.evidence())
                .put("late_confidence", staging.lateConfidence().name());
        notices(node.putArray("doubts"), staging.doubts());
        node.putNull("coverage");
        staging.coverage().ifPresent(coverage -> coverage(node.putObject("coverage"), coverage));
        ObjectNode findings = node.putObject("findings");
        for (StageFinding name : StageFinding.values()) {
            ObjectNode finding = findings.putObject(name.name())
                    .put("call", staging.call(name).name());
            staging.finding(name).ifPresent(found -> volumeFinding(finding, found));
        }
    }

    private static void volumeFinding(ObjectNode node, VolumeFinding finding) {
        node.put("probability", finding.runs().mean())
                .put("margin", finding.runs().margin())
                .put("margin_of_mean", finding.runs().marginOfMean())
                .put("runs_disagree", finding.runsDisagree())
                .put("confident", finding.isConfident())
                .put("threshold", finding.threshold())
                .put("margin_threshold", finding.marginThreshold());
        finding.runs().probabilities().forEach(node.putArray("runs")::add);
        texts(node.putArray("doubts"), finding.doubts());
    }

    private static void coverage(ObjectNode node, Coverage coverage) {
        node.put("sufficient", coverage.isSufficient())
                .put("graded", coverage.graded())
                .put("scanned", coverage.scanned());
        notices(node.putArray("shortfalls"), coverage.shortfalls());
    }

    private static void notices(ArrayNode array, List<Notice> notices) {
        for (Notice notice : notices) {
            ObjectNode node = array.addObject()
                    .put("code", notice.code().name())
                    .put("text", notice.text())
                    .put("doubt", notice.isDoubt());
            notice.bScans().forEach(node.putArray("bscans")::add);
        }
    }

    private static void region(ObjectNode node, Region region) {
        node.put("left", region.left())
                .put("top", region.top())
                .put("width", region.width())
                .put("height", region.height());
    }

    private static void dukeScore(ObjectNode node, DukeScore score) {
        node.put("sum", score.sum()).put("mean_per_bscan", score.meanPerBScan()).put("calls", score.calls());
        texts(node.putArray("not_assessed"), score.notAssessed());
        node.put("ungradable_bscans", score.ungradableBScans());
    }

    private static void bScan(ObjectNode node, BScanGrade grade) {
        node.put("gradable", grade.isGradable())
                .put("ungradable", grade.ungradable().map(Enum::name).orElse(null))
                .put("quality_index", orNull(grade.qualityIndex()));
        ObjectNode probabilities = node.putObject("probabilities");
        grade.labels()
                .forEach(label -> probabilities.put(
                        label.name(), orNull(grade.finding(label).probability())));
        if (grade.isGradable()) {
            texts(node.putArray("present"), grade.present());
        } else {
            node.putNull("present");
        }
        ObjectNode extents = node.putObject("extents");
        for (Label label : grade.present()) {
            grade.finding(label).extents().ifPresent(ranges -> {
                ArrayNode pairs = extents.putArray(label.name());
                ranges.forEach(range -> pairs.addArray().add(range.from()).add(range.to()));
            });
        }
    }

    private static void provenance(ObjectNode node, Provenance provenance) {
        node.put("bundle", provenance.bundle())
                .put("bundle_digest", provenance.bundleDigest())
                .put("evidence", provenance.evidence())
                .put("precision", provenance.precision())
                .put("device", provenance.device())
                .put("fast", provenance.fast())
                .put("guarded", provenance.guarded())
                .put("assume_amd", provenance.assumeAmd())
                .put("seed", provenance.seed())
                .put("runtime", provenance.runtime())
                .put("library_version", provenance.libraryVersion().orElse(null))
                .put("calibration", provenance.calibration().orElse(null));
    }

    private static void texts(ArrayNode array, Collection<?> values) {
        values.forEach(value -> array.add(value.toString()));
    }

    private static @Nullable Double orNull(OptionalDouble value) {
        return value.isPresent() ? value.getAsDouble() : null;
    }
}
