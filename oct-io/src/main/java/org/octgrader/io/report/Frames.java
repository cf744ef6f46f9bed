package org.octgrader.io.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Region;
import org.octgrader.scan.Spacing;

/** Makes the frames that the viewer shows; picture.js describes their fields. Thread-safe. */
public final class Frames {
    private Frames() {}

    /**
     * Returns a frame that shows the whole of a B-scan.
     *
     * @param source the address of its picture, which may have been resized
     */
    public static ObjectNode of(BScan scan, String source) {
        ObjectNode frame = JsonNodeFactory.instance.objectNode().put("src", source);
        frame.set("box", box(Region.of(scan.image())));
        Spacing spacing = scan.spacing();
        ObjectNode scale = frame.putObject("scale").put("width", scan.width()).put("height", scan.height());
        spacing.aScan().millimetres().ifPresent(millimetres -> scale.put("across", millimetres));
        spacing.depth().millimetres().ifPresent(millimetres -> scale.put("down", millimetres));
        scale.put(
                "assumed",
                spacing.aScan().origin() == Distance.Origin.ASSUMED
                        || spacing.depth().origin() == Distance.Origin.ASSUMED);
        return frame;
    }

    /** Returns a finding's extents as the pages draw them: pairs of shares of the stored picture's width. */
    public static ArrayNode extents(Finding finding) {
        ArrayNode pairs = JsonNodeFactory.instance.arrayNode();
        for (Extent extent : finding.extents().orElse(List.of())) {
            pairs.addArray().add((float) extent.from()).add((float) extent.to());
        }
        return pairs;
    }

    /** Returns a part of the stored picture as a frame's {@code box}. What lies outside is hidden, but still in the page. */
    public static ArrayNode box(Region part) {
        return JsonNodeFactory.instance
                .arrayNode()
                .add(part.left())
                .add(part.top())
                .add(part.width())
                .add(part.height());
    }
}
