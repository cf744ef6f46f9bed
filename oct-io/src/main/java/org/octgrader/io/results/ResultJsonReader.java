package org.octgrader.io.results;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.grading.LabelRule;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.quality.Ungradable;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.scan.Region;
import org.octgrader.staging.Coverage;
import org.octgrader.staging.DropoutRuns;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.StageReason;
import org.octgrader.staging.Staging;
import org.octgrader.staging.VolumeFinding;

/** Reads what {@link ResultJsonWriter} wrote, in any release. Values that follow from others are worked out again, not read. */
public final class ResultJsonReader {
    private static final ObjectMapper JSON = new ObjectMapper();

    private ResultJsonReader() {}

    public static GradedScan read(String json, String source) {
        try {
            JsonNode root = JSON.readTree(json);
            int version = whole(root, "format_version");
            if (version < 1 || version > ResultJsonWriter.FORMAT_VERSION) {
                throw new UnsupportedInputException(source, "is a result of format " + version, "Upgrade OctGrader");
            }
            if (version == 1) {
                FormatOne.upgrade(root);
            }
            List<JsonNode> bScans = items(root, "bscans");
            return new GradedScan(
                    text(root, "image"),
                    new Grading(
                            whole(root, "series"),
                            new VolumeBiomarkers(
                                    bScans.stream().map(ResultJsonReader::bScan).toList(),
                                    root.path("labels")
                                            .valueStream()
                                            .map(ResultJsonReader::rule)
                                            .toList()),
                            staging(root.path("staging"), bScans),
                            notices(root, "notices"),
                            provenance(root.path("provenance")),
                            unlessNull(root, "region").map(ResultJsonReader::region)));
        } catch (JsonProcessingException | IllegalArgumentException e) {
            String cause = e instanceof JsonProcessingException ? "it is not whole JSON" : e.getMessage();
            throw new MalformedInputException(source, "is not a result: " + cause, "Grade the scan again", e);
        }
    }

    private static LabelRule rule(JsonNode node) {
        return new LabelRule(
                Label.of(text(node, "label")),
                number(node, "threshold"),
                unlessNull(node, "withheld").map(JsonNode::asText));
    }

    private static Finding finding(JsonNode bScan, String label, boolean present) {
        OptionalDouble probability = optionalNumber(bScan.path("probabilities"), label);
        Finding finding =
                probability.isEmpty() ? Finding.NOT_ASSESSED : Finding.called(present, probability.getAsDouble());
        return bScan.path("extents").has(label)
                ? finding.withExtents(items(bScan.path("extents"), label).stream()
                        .map(pair -> new Extent(
                                pair.path(0).asDouble(Double.NaN), pair.path(1).asDouble(Double.NaN)))
                        .toList())
                : finding;
    }

    private static BScanGrade bScan(JsonNode node) {
        boolean gradable = flag(node, "gradable");
        List<String> present = gradable ? texts(node, "present") : List.of();
        Map<Label, Finding> findings = new LinkedHashMap<>();
        field(node, "probabilities", JsonNode::isObject)
                .fieldNames()
                .forEachRemaining(name -> findings.put(Label.of(name), finding(node, name, present.contains(name))));
        return BScanGrade.of(
                findings,
                gradable ? Optional.empty() : Optional.of(Ungradable.valueOf(text(node, "ungradable"))),
                optionalNumber(node, "quality_index"));
    }

    private static Staging staging(JsonNode node, List<JsonNode> bScans) {
        Map<StageFinding, VolumeFinding> findings = new EnumMap<>(StageFinding.class);
        for (StageFinding name : StageFinding.values()) {
            JsonNode finding = node.path("findings").path(name.name());
            if (!text(finding, "call").equals("NOT_ASSESSED")) {
                DropoutRuns runs = new DropoutRuns(items(finding, "runs").stream()
                        .map(run -> run.asDouble(Double.NaN))
                        .toList());
                findings.put(
                        name,
                        new VolumeFinding(
                                runs,
                                number(finding, "threshold"),
                                number(finding, "margin_threshold"),
                                texts(finding, "doubts").stream()
                                        .map(NoticeCode::valueOf)
                                        .toList()));
            }
        }
        List<Set<StageFinding>> classes = bScans.stream()
                .filter(bScan -> bScan.has("classes"))
                .map(bScan -> texts(bScan, "classes").stream()
                        .map(StageFinding::valueOf)
                        .collect(Collectors.toSet()))
                .toList();
        if (!classes.isEmpty() && classes.size() != bScans.size()) {
            throw new IllegalArgumentException("only some B-scans have classes");
        }
        return new Staging(
                Stage.valueOf(text(node, "stage")),
                flag(node, "confident"),
                StageReason.valueOf(text(node, "code")),
                text(node, "reason"),
                notices(node, "doubts"),
                unlessNull(node, "coverage").map(ResultJsonReader::coverage),
                findings,
                classes,
                text(node, "evidence"));
    }

    private static Provenance provenance(JsonNode node) {
        return new Provenance(
                text(node, "bundle"),
                text(node, "bundle_digest"),
                text(node, "evidence"),
                text(node, "precision"),
                text(node, "device"),
                flag(node, "fast"),
                flag(node, "guarded"),
                flag(node, "assume_amd"),
                field(node, "seed", JsonNode::isIntegralNumber).longValue(),
                text(node, "runtime"),
                unlessNull(node, "library_version").map(version -> text(node, "library_version")),
                unlessNull(node, "calibration").map(make -> text(node, "calibration")));
    }

    private static Coverage coverage(JsonNode node) {
        return new Coverage(whole(node, "graded"), whole(node, "scanned"), notices(node, "shortfalls"));
    }

    private static Region region(JsonNode node) {
        return new Region(whole(node, "left"), whole(node, "top"), whole(node, "width"), whole(node, "height"));
    }

    private static List<Notice> notices(JsonNode parent, String name) {
        return items(parent, name).stream()
                .map(node -> new Notice(
                        NoticeCode.valueOf(text(node, "code")),
                        text(node, "text"),
                        items(node, "bscans").stream().map(JsonNode::asInt).toList()))
                .toList();
    }

    private static Optional<JsonNode> unlessNull(JsonNode parent, String name) {
        return Optional.of(parent.path(name)).filter(value -> !value.isNull());
    }

    private static int whole(JsonNode parent, String name) {
        return field(parent, name, JsonNode::isInt).intValue();
    }

    private static String text(JsonNode parent, String name) {
        return field(parent, name, JsonNode::isTextual).asText();
    }

    private static boolean flag(JsonNode parent, String name) {
        return field(parent, name, JsonNode::isBoolean).booleanValue();
    }

    private static double number(JsonNode parent, String name) {
        return field(parent, name, JsonNode::isNumber).doubleValue();
    }

    private static OptionalDouble optionalNumber(JsonNode parent, String name) {
        return parent.path(name).isNull() ? OptionalDouble.empty() : OptionalDouble.of(number(parent, name));
    }

    private static List<JsonNode> items(JsonNode parent, String name) {
        return field(parent, name, JsonNode::isArray).valueStream().toList();
    }

    private static List<String> texts(JsonNode parent, String name) {
        return items(parent, name).stream().map(JsonNode::asText).toList();
    }

    private static JsonNode field(JsonNode parent, String name, Predicate<JsonNode> isOfItsType) {
        JsonNode value = parent.path(name);
        if (!isOfItsType.test(value)) {
            throw new IllegalArgumentException(name + " is missing or of the wrong type");
        }
        return value;
    }
}
