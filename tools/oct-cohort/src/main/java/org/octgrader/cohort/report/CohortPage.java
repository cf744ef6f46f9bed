package org.octgrader.cohort.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.result.Provenance;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.timeline.Onset;
import org.octgrader.timeline.Timeline;
import org.octgrader.timeline.Visit;

/** Streams a cohort into its page as JSON. The page's script shows every string as text, a screenful at a time. */
final class CohortPage {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final List<Stage> STAGES = List.of(Stage.values());
    private static final String DATA = "/*DATA*/";
    private static final int MOST_LISTED = 500;
    // Each costs reading a scan again, and about 25 kB of the page.
    private static final int MOST_WITH_PICTURES = 40;

    private final Writer out;
    private final CohortReport.Settings settings;
    private final String template;
    private final ReviewQueue conversions = new ReviewQueue();
    private final ReviewQueue doubts = new ReviewQueue();
    private final ArrayNode unplaced = JSON.arrayNode();
    private final ArrayNode failures = JSON.arrayNode();
    private String separator = "";

    CohortPage(Writer out, CohortReport.Settings settings) throws IOException {
        this.out = out;
        this.settings = settings;
        template = resource("index.html")
                .replace("/*STYLE*/", resource("index.css"))
                .replace("/*SCRIPT*/", resource("plot.js") + resource("index.js"));
        out.write(template.substring(0, template.indexOf(DATA)) + "{\"eyes\":[");
    }

    /** Writes an eye as arrays, since names for the fields would double the page. index.js names them. */
    void addEye(Eye eye) throws IOException {
        Timeline timeline = eye.timeline();
        ArrayNode node = JSON.arrayNode()
                .add(eye.patient())
                .add(eye.side().name())
                .add(STAGES.indexOf(timeline.stage()))
                .add(timeline.summary());
        ArrayNode visits = node.addArray();
        for (Visit visit : timeline.visits()) {
            visits.addArray()
                    .add(visit.date().toEpochDay())
                    .add(STAGES.indexOf(visit.staging().stage()))
                    .add(visit.staging().confident() ? 1 : 0)
                    .add(STAGES.indexOf(timeline.stageOn(visit.date())))
                    .add(visit.scan());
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
        write(separator, node);
        separator = ",\n";
    }

    void addReview(ReviewCase review) {
        (review.before().isPresent() ? conversions : doubts).add(review);
    }

    void addUnplaced(CohortScan scan) {
        if (unplaced.size() < MOST_LISTED) {
            unplaced.addArray()
                    .add(scan.image())
                    .add(scan.grading().series())
                    .add(scan.grading().staging().summary())
                    .add(String.join("; ", scan.placement().obstacles()));
        }
    }

    void addFailure(Failure failure) {
        if (failures.size() < MOST_LISTED) {
            failures.addArray().add(failure.image()).add(failure.problem()).add(failure.remedy());
        }
    }

    void finish(Tally tally, CohortSource source) throws IOException {
        ObjectNode cohort = counts(tally);
        cohort.set("conversions", queue(conversions, source));
        cohort.set("doubts", queue(doubts, source));
        cohort.putObject("unplaced").put("total", tally.unplaced).set("first", unplaced);
        cohort.putObject("failures").put("total", tally.failures).set("first", failures);
        write("],\n\"cohort\":", cohort);
        out.write("}" + template.substring(template.indexOf(DATA) + DATA.length()));
    }

    private ObjectNode counts(Tally tally) {
        Provenance provenance = settings.provenance();
        ObjectNode node = JSON.objectNode()
                .put("scans", tally.scans)
                .put("lowQuality", tally.lowQuality)
                .put("unrelated", settings.unrelatedFiles())
                .put("evidence", tally.evidence())
                .put("bundle", provenance.bundle() + ", " + provenance.precision() + ", " + provenance.bundleDigest())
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

    private ObjectNode queue(ReviewQueue queue, CohortSource source) {
        ObjectNode node = JSON.objectNode().put("total", queue.total());
        ArrayNode cases = node.putArray("first");
        for (ReviewCase review : queue.first()) {
            boolean pictured = settings.pictures() && cases.size() < MOST_WITH_PICTURES;
            ArrayNode scans = cases.addObject()
                    .put("patient", review.subject().patient().orElse(null))
                    .put("eye", review.subject().eye().map(Enum::name).orElse(null))
                    .put("claim", review.claim())
                    .put("stage", review.staging().summary())
                    .put("reason", review.staging().reason())
                    .putArray("scans");
            review.before().ifPresent(before -> scans.add(pointer(before, 1, pictured, source)));
            scans.add(pointer(review.scan(), review.scan().bScans().size(), pictured, source));
        }
        return node;
    }

    private static ObjectNode pointer(Pointer pointer, int most, boolean pictured, CohortSource source) {
        List<Integer> shown = pointer.bScans().stream().limit(most).toList();
        Map<Integer, byte[]> pictures = pictured ? source.pictures(pointer.image(), pointer.series(), shown) : Map.of();
        ObjectNode node = JSON.objectNode()
                .put("image", pointer.image())
                .put("series", pointer.series())
                .put("date", pointer.date().map(LocalDate::toString).orElse(null));
        ArrayNode bScans = node.putArray("bscans");
        shown.forEach(index -> bScans.addObject().put("index", index).put("jpeg", pictures.get(index)));
        return node;
    }

    // No "<" may stand in a script element's data, or a name could end the element.
    private void write(String before, JsonNode node) throws IOException {
        out.write(before + node.toString().replace("<", "\\u003c"));
    }

    private static String resource(String name) throws IOException {
        return IOUtils.resourceToString(
                "org/octgrader/cohort/report/" + name, StandardCharsets.UTF_8, CohortPage.class.getClassLoader());
    }
}
