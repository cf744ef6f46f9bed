package org.octgrader.io.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.grading.ActivationMaps;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.io.codec.ImageWriters;
import org.octgrader.io.results.JsonText;
import org.octgrader.io.results.ResultJsonWriter;
import org.octgrader.quality.Ungradable;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.staging.StageFinding;

/** Puts a result and its pictures into the report's page as JSON. The page's script shows every string as text. */
public final class ReportPage {
    private ReportPage() {}

    public static String render(
            GradedScan scan, OctVolume volume, Function<BScan, ActivationMaps> maps, boolean identified)
            throws IOException {
        if (volume.bScans().size() != scan.grading().biomarkers().bScans().size()) {
            throw new IllegalArgumentException("The result is not that of " + volume);
        }
        ObjectNode data = ResultJsonWriter.toTree(scan);
        data.put("eye", volume.laterality().map(Enum::name).orElse(null));
        ArrayNode identity = data.putArray("identity");
        if (identified) {
            volume.details().patient().stream()
                    .flatMap(patient -> Stream.of(
                            patient.givenName(),
                            patient.familyName(),
                            patient.id(),
                            patient.birthDate().map(date -> "born " + date)))
                    .forEach(detail -> detail.ifPresent(identity::add));
            volume.acquisitionTime().ifPresent(time -> identity.add("scanned " + time.toIsoString()));
        }
        ObjectNode words = data.putObject("words");
        ObjectNode biomarkers = words.putObject("biomarkers");
        Biomarker.ALL.forEach(biomarker -> biomarkers.put(biomarker.name(), biomarker.description()));
        ObjectNode findings = words.putObject("findings");
        List.of(StageFinding.values()).forEach(finding -> findings.put(finding.name(), finding.description()));
        ObjectNode reasons = words.putObject("ungradable");
        List.of(Ungradable.values()).forEach(reason -> reasons.put(reason.name(), reason.description()));
        ArrayNode pictures = data.putArray("pictures");
        List<BScanGrade> grades = scan.grading().biomarkers().bScans();
        IntStream.range(0, grades.size())
                .parallel()
                .mapToObj(index -> pictures(volume.bScans().get(index), grades.get(index), maps))
                .forEachOrdered(pictures::add);
        // No "<" may stand in a script element's data, or a file name could end the element.
        return resource("report.html")
                .replace("/*STYLE*/", resource("report.css"))
                .replace("/*SCRIPT*/", resource("report.js"))
                .replace("/*DATA*/", JsonText.of(data).replace("<", "\\u003c"));
    }

    private static ObjectNode pictures(BScan scan, BScanGrade grade, Function<BScan, ActivationMaps> maps) {
        ObjectNode node = JsonNodeFactory.instance.objectNode().put("scan", dataUri(scan.image()));
        ObjectNode overlays = node.putObject("maps");
        List<Biomarker> lesions = Biomarker.LESIONS.stream()
                .filter(lesion -> grade.finding(lesion).isPresent())
                .toList();
        if (!lesions.isEmpty()) {
            ActivationMaps found = maps.apply(scan);
            lesions.forEach(lesion -> found.of(lesion).ifPresent(map -> overlays.put(lesion.name(), dataUri(map))));
        }
        return node;
    }

    private static String dataUri(GreyImage image) {
        return "data:image/jpeg;base64," + Base64.getEncoder().encodeToString(ImageWriters.jpeg(image));
    }

    private static String resource(String name) throws IOException {
        try (InputStream stream = Objects.requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
