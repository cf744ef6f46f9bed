package org.octgrader.cohort.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.io.report.PageParts;
import org.octgrader.io.report.Verdict;
import org.octgrader.measurement.NamedFigure;
import org.octgrader.result.Provenance;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.timeline.Onset;
import org.octgrader.timeline.Timeline;
import org.octgrader.timeline.Visit;

/**
 * Streams a cohort into its page as JSON. The page's script shows every string as text, a screenful at a time.
 *
 * <p>Eyes, scans that are in no timeline and failures go out as they come, so that all can be searched and none is held in
 * memory. They are arrays, since names for the fields would double the page; index.js names them.
 */
final class CohortPage {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final List<Stage> STAGES = List.of(Stage.values());

    private final Writer out;
    private final CohortReport.Settings settings;
    private final String template;
    private String separator = "";

    CohortPage(Writer out, CohortReport.Settings settings) throws IOException {
        this.out = out;
        this.settings = settings;
        template = resources("index.html")
                .replace("/*TERMS*/", PageParts.terms())
                .replace("/*STYLE*/", PageParts.style() + resources("index.css"))
                .replace("/*SCRIPT*/", PageParts.script() + resources("lists.js", "plot.js", "review.js", "index.js"));
        out.write(template.substring(0, template.indexOf(PageParts.DATA)) + "{\"rows\":[");
    }

    void addEye(EyeScans scans, Eye eye) throws IOException {
        Timeline timeline = eye.timeline();
        ArrayNode node = JSON.arrayNode()
                .add("eye")
                .add(eye.patient())
                .add(eye.side().name())
                .add(STAGES.indexOf(timeline.stage()))
                .add(timeline.summary());
        ArrayNode visits = node.addArray();
        for (Visit visit : timeline.visits()) {
            ArrayNode row = visits.addArray()
                    .add(visit.date().toEpochDay())
                    .add(STAGES.indexOf(visit.staging().stage()))
                    .add(visit.staging().confident() ? 1 : 0)
                    .add(STAGES.indexOf(timeline.stageOn(visit.date())))
                    .add(visit.scan())
                    .add(scans.name(visit).key());
            scans.lesionsIfAlone(visit).ifPresent(row::add);
        }
        ArrayNode onsets = node.addArray();
        for (Onset onset : timeline.onsets()) {
            onsets.addArray()
                    .add(STAGES.indexOf(onset.stage()))
                    .add(onset.lastWithout()
                            .map(visit -> visit.date().toEpochDay())
                            .orElse(null))
                    .add(onset.firstWith().date().toEpochDay())
                    .add(onset.certainty().name());
        }
        List<NamedFigure> rates = eye.rates().headline();
        if (!rates.isEmpty()) {
            node.add(rates.stream().map(NamedFigure::toString).collect(Collectors.joining("; ")));
        }
        addRow(node);
    }

    /** Lists a scan that is in no timeline. */
    void addUnplaced(CohortScan scan, String reason) throws IOException {
        ScanName name = ScanName.of(scan);
        addRow(JSON.arrayNode()
                .add("unplaced")
                .add(name.toString())
                .add(name.key())
                .add(orNull(scan.placement().manifestRow()))
                .add(scan.subject().patient().orElse(null))
                .add(new Verdict(scan.grading()).headline())
                .add(reason));
    }

    void addFailure(Failure failure) throws IOException {
        addRow(JSON.arrayNode()
                .add("failure")
                .add(new ScanName(failure.image(), failure.series().orElse(0)).toString())
                .add(orNull(failure.manifestRow()))
                .add(failure.problem())
                .add(failure.remedy()));
    }

    void finish(Tally tally, Reviews reviews, Map<ScanName, JsonNode> frames) throws IOException {
        ObjectNode cohort = counts(tally);
        reviews.describe(cohort, frames);
        out.write("],\n\"cohort\":" + PageParts.json(cohort) + "}");
        out.write(template.substring(template.indexOf(PageParts.DATA) + PageParts.DATA.length()));
    }

    private ObjectNode counts(Tally tally) {
        Provenance provenance = settings.provenance();
        ObjectNode node = JSON.objectNode()
                .put("scans", tally.scans)
                .put("lowQuality", tally.lowQuality)
                .put("unrelated", settings.unrelatedFiles())
                .put("evidence", tally.evidence())
                .put("pseudonyms", settings.pseudonyms())
                .put(
                        "model",
                        provenance.bundle() + ", " + provenance.precision() + ", SHA-256 " + provenance.bundleDigest())
                .put("assumeAmd", provenance.assumeAmd());
        settings.screening().leastQuality().ifPresent(least -> node.put("leastQuality", least));
        ObjectNode margins = node.putObject("margins");
        for (StageFinding finding : StageFinding.values()) {
            if (finding.isLate()) {
                margins.put(
                        finding.description(),
                        settings.screening().policy().leastMargins().getOrDefault(finding, 0.0));
            }
        }
        tally.notAssessed().stream().map(StageFinding::description).forEach(node.putArray("notAssessed")::add);
        ArrayNode stages = node.putArray("stages");
        for (Stage stage : STAGES) {
            stages.addObject()
                    .put("name", stage.name())
                    .put("words", stage.description())
                    .put("assessed", canOccur(stage, tally))
                    .put("scans", tally.stages.getOrDefault(stage, 0L))
                    .put("confident", tally.confident.getOrDefault(stage, 0L))
                    .put("screened", tally.screened.getOrDefault(stage, 0L))
                    .put("eyes", tally.eyes.getOrDefault(stage, 0L));
        }
        return node;
    }

    // A count of 0 would say that the stage was looked for.
    private static boolean canOccur(Stage stage, Tally tally) {
        Set<StageFinding> missing = tally.notAssessed();
        return switch (stage) {
            case NORMAL -> !missing.contains(StageFinding.NORMAL);
            case EARLY_INTERMEDIATE -> !missing.contains(StageFinding.DRUSEN);
            case GEOGRAPHIC_ATROPHY -> !missing.contains(StageFinding.MA);
            case NEOVASCULAR, FLUID_CAUSE_UNKNOWN -> !missing.contains(StageFinding.MNV);
            case UNCLASSIFIED, INDETERMINATE, UNGRADABLE -> true;
        };
    }

    private void addRow(JsonNode row) throws IOException {
        out.write(separator + PageParts.json(row));
        separator = ",\n";
    }

    private static @Nullable Integer orNull(OptionalInt value) {
        return value.isPresent() ? Integer.valueOf(value.getAsInt()) : null;
    }

    private static String resources(String... names) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            text.append(IOUtils.resourceToString(
                    "org/octgrader/cohort/report/" + name, StandardCharsets.UTF_8, CohortPage.class.getClassLoader()));
        }
        return text.toString();
    }
}
