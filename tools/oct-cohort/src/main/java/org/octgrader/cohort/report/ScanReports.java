package org.octgrader.cohort.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.io.report.MeasurementData;
import org.octgrader.io.report.ReportPage;
import org.octgrader.io.report.Verdict;

/** Writes a report of every scan, with pictures for those under review and for as many more as are allowed. */
final class ScanReports {
    static final String FOLDER = "octgrader-reports";

    // Each report lies in a subfolder that is named by the start of its key, so that no folder grows too large.
    private static final String UP = "../../";

    private final Path folder;
    private final CohortSource source;
    private final ScanPictures pictures;
    private final Set<ScanName> underReview;
    private final Map<ScanName, JsonNode> reviewFrames = new HashMap<>();
    private final String whyNoPictures;
    private int spare;

    ScanReports(Path folder, CohortSource source, ScanPictures pictures, Set<ScanName> underReview, int picturedScans) {
        this.folder = folder;
        this.source = source;
        this.pictures = pictures;
        this.underReview = underReview;
        spare = picturedScans - underReview.size();
        whyNoPictures = picturedScans == 0
                ? "This cohort was written without pictures."
                : "No pictures were kept of this scan. To see them, run oct grade with --report on its file, or the"
                        + " cohort again with a larger --pictured-scans.";
    }

    /** Writes them all, and returns the frames of the scans under review. */
    Map<ScanName, JsonNode> write() throws IOException {
        for (Map.Entry<String, String> shared : ReportPage.SHARED_FILES.entrySet()) {
            Files.writeString(folder.resolve(shared.getKey()), shared.getValue());
        }
        source.forEachScan(this::write);
        return reviewFrames;
    }

    private void write(CohortScan scan) throws IOException {
        List<JsonNode> frames = new ArrayList<>();
        for (JsonNode frame : frames(scan)) {
            frames.add(
                    ScanPictures.hasPicture(frame)
                            ? frame.<ObjectNode>deepCopy()
                                    .put("src", UP + frame.path("src").asText())
                            : frame);
        }
        List<String> details = new ArrayList<>();
        scan.subject().patient().ifPresent(patient -> details.add("patient " + patient));
        scan.subject().eye().ifPresent(eye -> details.add(Verdict.inWords(eye)));
        scan.subject().date().ifPresent(date -> details.add(date.toString()));
        String key = ScanName.of(scan).key();
        Path file = Files.createDirectories(folder.resolve(key.substring(0, 2))).resolve(key + ".html");
        try (Writer out = Files.newBufferedWriter(file)) {
            ReportPage page = new ReportPage(scan.result(), details);
            scan.measured()
                    .ifPresent(own -> page.with(
                            MeasurementData.NAME,
                            MeasurementData.of(
                                    own.figures(),
                                    own.warnings().stream()
                                            .filter(warning ->
                                                    !scan.grading().warnings().contains(warning))
                                            .toList())));
            page.writeLinked(frames, whyNoPictures, UP + "index.html", out);
        }
    }

    private ArrayNode frames(CohortScan scan) throws IOException {
        ScanName name = ScanName.of(scan);
        if (underReview.contains(name)) {
            ArrayNode frames = pictures.frames(scan.grading(), source.original(scan));
            reviewFrames.put(name, frames);
            return frames;
        }
        if (spare > 0 && scan.grading().biomarkers().gradableCount() > 0) {
            spare--;
            return pictures.frames(scan.grading(), source.original(scan));
        }
        return JsonNodeFactory.instance.arrayNode();
    }
}
