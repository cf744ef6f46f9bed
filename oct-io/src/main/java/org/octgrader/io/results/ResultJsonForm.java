package org.octgrader.io.results;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;
import org.octgrader.result.GradedScan;
import org.octgrader.result.JsonForm;

/** Gives an application's own mapper our JSON, in types that both Jackson 2 and Jackson 3 know. Thread-safe. */
public final class ResultJsonForm implements JsonForm {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public Map<String, Object> toTree(GradedScan scan) {
        return JSON.convertValue(ResultJsonWriter.toTree(scan), new TypeReference<>() {});
    }
}
