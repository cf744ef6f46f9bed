package org.octgrader.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Map;

/**
 * A result with the name under which it is stored. Jackson writes it as the documented JSON. Immutable.
 *
 * @param image the scan's path as the caller gave it, or any other name; it is written out as it is
 * @param grading the result
 */
public record GradedScan(String image, Grading grading) {
    @JsonValue
    Map<String, Object> toJson() {
        return JsonForms.provided().toTree(this);
    }
}
