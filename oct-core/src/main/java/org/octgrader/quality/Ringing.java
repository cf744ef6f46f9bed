package org.octgrader.quality;

import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/**
 * JPEG ripples a margin for up to one block beside a panel, so that those lines seem to belong to the panel. A bright
 * rim would pass for tissue, and a dark one would keep {@link Padding} from the white wedges, so both are shaved off.
 */
final class Ringing {
    private static final int BLOCK = 8;

    /** Grey levels. */
    private static final int AMPLITUDE = 56;

    private Ringing() {}

    static Region shave(GreyImage picture, Region panel) {
        PlainLines columns = PlainLines.columnsOf(picture, panel);
        Region narrowed = columns.between(edge(columns, panel.left(), 1), edge(columns, panel.right() - 1, -1) + 1);
        PlainLines rows = PlainLines.rowsOf(picture, narrowed);
        return rows.between(edge(rows, panel.top(), 1), edge(rows, panel.bottom() - 1, -1) + 1);
    }

    private static int edge(PlainLines lines, int outermost, int inwards) {
        if (!lines.has(outermost - inwards) || !lines.isPlain(outermost - inwards, AMPLITUDE)) {
            return outermost;
        }
        int margin = lines.level(outermost - inwards);
        int line = outermost;
        while (Math.abs(line - outermost) < BLOCK && lines.share(line, margin - AMPLITUDE, margin + AMPLITUDE) > 0.98) {
            line += inwards;
        }
        // Much of a B-scan is as dark as a dark margin, and must stay.
        return margin > AMPLITUDE || (lines.rows() && lines.holdsWhite(line)) ? line : outermost;
    }
}
