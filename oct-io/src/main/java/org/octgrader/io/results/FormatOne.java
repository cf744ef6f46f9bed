package org.octgrader.io.results;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.octgrader.notice.NoticeCode;
import org.octgrader.staging.StageReason;

/** Gives a result of format 1 the fields that format 2 added, each saying that nothing was recorded. */
final class FormatOne {
    private FormatOne() {}

    /** Changes the tree in place. Whatever is damaged stays so, for the reader to name. */
    static void upgrade(JsonNode result) {
        if (result instanceof ObjectNode root && root.path("warnings").isArray()) {
            ArrayNode notices = root.putNull("region").putArray("notices");
            for (JsonNode warning : root.path("warnings")) {
                notices.addObject()
                        .put("code", NoticeCode.OTHER_WARNING.name())
                        .put("text", warning.asText())
                        .putArray("bscans");
            }
        }
        if (result.path("staging") instanceof ObjectNode staging) {
            staging.put("code", StageReason.UNRECORDED.name())
                    .putNull("coverage")
                    .putArray("doubts");
            for (JsonNode entry : staging.path("findings")) {
                if (entry instanceof ObjectNode finding) {
                    finding.putArray("doubts");
                }
            }
        }
        if (result.path("provenance") instanceof ObjectNode provenance) {
            provenance.putNull("library_version").putNull("calibration");
        }
    }
}
