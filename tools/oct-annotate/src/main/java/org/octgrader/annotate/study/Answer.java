package org.octgrader.annotate.study;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * What someone says of a B-scan or a volume. Immutable.
 *
 * @param labels the codes of what they marked
 * @param extents where the lesions lie; the place of one that has none is unknown
 */
public record Answer(List<String> labels, List<LesionRange> extents) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final TypeReference<List<LesionRange>> EXTENTS = new TypeReference<>() {};

    /** Reads the columns {@code labels} and {@code extents}. */
    static Answer of(ResultSet row) throws SQLException {
        String labels = row.getString("labels");
        String extents = row.getString("extents");
        try {
            return new Answer(
                    labels.isEmpty() ? List.of() : List.of(labels.split(" ")), JSON.readValue(extents, EXTENTS));
        } catch (JsonProcessingException e) {
            throw new SQLException("The stored extents are damaged", e);
        }
    }

    String storedLabels() {
        return String.join(" ", labels);
    }

    String storedExtents() {
        return JSON.valueToTree(extents).toString();
    }

    boolean gradable() {
        return !labels.contains(ProtocolLabel.UNGRADABLE);
    }

    List<LesionRange> extentsOf(String label) {
        return extents.stream().filter(extent -> extent.label().equals(label)).toList();
    }
}
