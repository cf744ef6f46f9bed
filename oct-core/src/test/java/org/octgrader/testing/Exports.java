package org.octgrader.testing;

import org.octgrader.scan.GreyImage;

/** Lays a B-scan out as viewers and people export it. */
public final class Exports {
    /** The rows of the caption below a viewer's export. */
    public static final int CAPTION = 100;

    private Exports() {}

    /** Returns a square fundus picture with the B-scan against its right side, over a black strip with lettering. */
    public static GreyImage ofAViewer(GreyImage bScan) {
        int side = bScan.height();
        return Pictures.draw(side + bScan.width(), side + CAPTION, (x, y) -> {
            if (y >= side) {
                return isLetter(x - 10, y - side - 20) ? 255 : 0;
            }
            return x < side ? fundus(x, y) : bScan.get(x - side, y);
        });
    }

    /** Returns a B-scan with plain margins of one grey level. */
    public static GreyImage padded(GreyImage bScan, int columnsEachSide, int rowsEachSide, int level) {
        return Pictures.draw(bScan.width() + 2 * columnsEachSide, bScan.height() + 2 * rowsEachSide, (x, y) -> {
            int column = x - columnsEachSide;
            int row = y - rowsEachSide;
            boolean inside = column >= 0 && column < bScan.width() && row >= 0 && row < bScan.height();
            return inside ? bScan.get(column, row) : level;
        });
    }

    /** Returns whether a pixel is inked in a line of made-up letters, 12 rows high and 900 columns long. */
    public static boolean isLetter(int x, int y) {
        return x >= 0 && x < 900 && y >= 0 && y < 12 && x % 9 < 6 && (x % 9 < 2 || y % 5 < 2);
    }

    /** Returns a grey ground with dark vessels. */
    public static int fundus(int x, int y) {
        double vessel = Math.abs((y + 60 * Math.sin(x / 70.0)) % 110 - 55);
        return (vessel < 4 ? 60 : 120) + (int) (20 * Math.sin(x / 90.0 + y / 50.0)) + (x * 31 + y * y * 17) % 13;
    }
}
