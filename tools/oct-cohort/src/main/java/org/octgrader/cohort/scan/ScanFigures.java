package org.octgrader.cohort.scan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.octgrader.io.MeasurementResults;
import org.octgrader.io.results.MeasurementJson;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.Measurements;

/**
 * What a cohort keeps of a scan's measurements: the numbers, and no maps or boundaries. Immutable.
 *
 * @param json the line of {@code oct measure}, which is the stored form
 * @param figures the numbers
 * @param centre what the grid is centred on, where there is one
 * @param warnings what limits the figures
 */
public record ScanFigures(String json, Figures figures, Optional<String> centre, List<String> warnings) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Keeps the numbers of a scan that has this name in the outputs. */
    public static ScanFigures of(String image, Measurements measured) {
        return parse(MeasurementResults.toJson(image, measured, false));
    }

    /** Reads the stored form. */
    public static ScanFigures parse(String json) {
        try {
            JsonNode tree = JSON.readTree(json);
            return new ScanFigures(
                    json,
                    MeasurementJson.figures(tree),
                    Optional.ofNullable(tree.at("/etdrs/centre").textValue()),
                    tree.path("warnings").valueStream().map(JsonNode::asText).toList());
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
