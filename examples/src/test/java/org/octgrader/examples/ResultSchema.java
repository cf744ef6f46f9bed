package org.octgrader.examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.util.List;
import org.octgrader.testing.SharedFiles;

/** The published schema of a result. */
final class ResultSchema {
    private ResultSchema() {}

    static JsonNode published() throws IOException {
        return new ObjectMapper()
                .readTree(SharedFiles.projectRoot()
                        .resolve("docs/result.schema.json")
                        .toFile());
    }

    /** Readers are told to allow new fields, but we may write none that the schema does not describe. */
    static List<String> violations(String json) throws IOException {
        JsonNode closed = published();
        close(closed);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(closed)
                .validate(json, InputFormat.JSON)
                .stream()
                .map(Object::toString)
                .toList();
    }

    private static void close(JsonNode node) {
        node.forEach(ResultSchema::close);
        if (node instanceof ObjectNode object && object.has("properties")) {
            object.put("additionalProperties", false);
        }
    }
}
