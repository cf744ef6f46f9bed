package org.octgrader.result;

import java.util.Map;

/**
 * How a JSON mapper, such as the one behind a Spring controller, gets a result in its documented form. The oct-io module
 * provides this as a service; applications neither call nor implement it.
 */
public interface JsonForm {
    /** Returns the result's JSON as maps, lists and plain values. */
    Map<String, Object> toTree(GradedScan scan);
}
