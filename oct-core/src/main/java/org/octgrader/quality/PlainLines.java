package org.octgrader.quality;

import java.util.ArrayList;
import java.util.List;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

/**
 * The rows or the columns of part of a picture, and which of them are of one grey level. Margins, frames and the gaps
 * between a viewer's panels are plain in this way, and a line that crosses a retina never is.
 */
record PlainLines(GreyImage picture, Region part, boolean rows) {
    /** Grey levels. JPEG leaves a ripple of about this size beside text and edges. */
    static final int RIPPLE = 12;

    static final int WHITE = 200;

    static PlainLines rowsOf(GreyImage picture, Region part) {
        return new PlainLines(picture, part, true);
    }

    static PlainLines columnsOf(GreyImage picture, Region part) {
        return new PlainLines(picture, part, false);
    }

    /** Returns whether the picture has such a line. Lines are numbered as in the picture, and may lie beside the part. */
    boolean has(int line) {
        return line >= 0 && line < (rows ? picture.height() : picture.width());
    }

    /** Returns the grey level at which a line starts. */
    int level(int line) {
        return level(line, 0);
    }

    /** Returns whether a line's grey levels span no more than the tolerance. */
    boolean isPlain(int line, int tolerance) {
        int least = level(line);
        int most = least;
        for (int along = 1; along < length() && most - least <= tolerance; along++) {
            least = Math.min(least, level(line, along));
            most = Math.max(most, level(line, along));
        }
        return most - least <= tolerance;
    }

    /** Returns the share of a line's pixels that lie from one grey level to another. */
    double share(int line, int least, int most) {
        int count = 0;
        for (int along = 0; along < length(); along++) {
            int level = level(line, along);
            count += level >= least && level <= most ? 1 : 0;
        }
        return (double) count / length();
    }

    /** Returns whether a line crosses one of the white wedges of a Spectralis export. */
    boolean holdsWhite(int line) {
        return share(line, WHITE, 255) > 0.02;
    }

    private int length() {
        return rows ? part.width() : part.height();
    }

    private int level(int line, int along) {
        return rows ? picture.get(part.left() + along, line) : picture.get(line, part.top() + along);
    }

    /** Returns the pieces of the part that lie between its plain lines. */
    List<Region> pieces() {
        List<Region> pieces = new ArrayList<>();
        int from = rows ? part.top() : part.left();
        int end = rows ? part.bottom() : part.right();
        for (int line = from; line <= end; line++) {
            if (line == end || isPlain(line, RIPPLE)) {
                if (line > from) {
                    pieces.add(between(from, line));
                }
                from = line + 1;
            }
        }
        return pieces;
    }

    /** Returns the lines from one up to, but without, another. */
    Region between(int from, int to) {
        return rows
                ? new Region(part.left(), from, part.width(), to - from)
                : new Region(from, part.top(), to - from, part.height());
    }
}
