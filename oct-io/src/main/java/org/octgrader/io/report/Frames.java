package org.octgrader.io.report;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
        crop(frame, Region.of(scan.image()));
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

    /** Narrows a frame to a part of the stored picture. The rest is only hidden, and is still in the page. */
    public static void crop(ObjectNode frame, Region box) {
        frame.putArray("box").add(box.left()).add(box.top()).add(box.width()).add(box.height());
    }
}
