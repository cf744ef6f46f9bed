package org.octgrader.io.maps;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.FundusPoint;

/**
 * A map as a figure for a slide or a paper, with a title, the ETDRS grid, a colour bar and a scale bar.
 *
 * @param title the line above the map
 * @param map the values
 * @param scale their colours
 * @param centre the centre of the grid
 * @param captions the numbers on the grid
 */
public record MapFigure(
        String title, EnFaceMap map, ColourScale scale, FundusPoint centre, List<MapView.Caption> captions) {
    private static final int SIDE = 900;
    private static final int MARGIN = 30;
    private static final int TOP = 70;
    private static final int BELOW = TOP + SIDE + 25;
    private static final int BAR_WIDTH = 360;
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 26);
    private static final Color NOT_MEASURED = new Color(0xc9ced6);

    /** Returns the picture. */
    public BufferedImage draw() {
        BufferedImage picture = new BufferedImage(SIDE + 2 * MARGIN, BELOW + 75, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = picture.createGraphics();
        pen.setColor(Color.WHITE);
        pen.fillRect(0, 0, picture.getWidth(), picture.getHeight());
        pen.setColor(NOT_MEASURED);
        pen.fillRect(MARGIN, TOP, SIDE, SIDE);
        Rectangle2D frame = MapView.frame(map.layout(), centre);
        double pixelsPerMm = SIDE / frame.getWidth();
        AffineTransform toPixels = new AffineTransform(
                pixelsPerMm, 0, 0, pixelsPerMm, MARGIN - frame.getX() * pixelsPerMm, TOP - frame.getY() * pixelsPerMm);
        AffineTransform placing = new AffineTransform(toPixels);
        placing.concatenate(MapView.placing(map.layout()));
        pen.drawImage(scale.paint(map), placing, null);

        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setFont(FONT);
        outline(pen, toPixels.createTransformedShape(grid()), 3);
        pen.setStroke(new BasicStroke(1.5f));
        pen.draw(toPixels.createTransformedShape(grid()));
        for (MapView.Caption caption : captions) {
            Point2D at = toPixels.transform(
                    new Point2D.Double(caption.place().x(), caption.place().y()), null);
            Shape letters = FONT.createGlyphVector(pen.getFontRenderContext(), caption.text())
                    .getOutline(
                            (float) at.getX() - pen.getFontMetrics().stringWidth(caption.text()) / 2f,
                            (float) at.getY() + 9);
            outline(pen, letters, 5);
            pen.fill(letters);
        }
        drawLabels(pen, (int) Math.round(pixelsPerMm));
        pen.dispose();
        return picture;
    }

    private Shape grid() {
        Path2D grid = new Path2D.Double();
        for (double radius : new double[] {0.5, 1.5, 3}) {
            grid.append(new Ellipse2D.Double(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius), false);
        }
        for (int degrees = 45; degrees < 360; degrees += 90) {
            FundusPoint way = new FundusPoint(1, 0).turned(degrees);
            grid.append(
                    new Line2D.Double(
                            centre.x() + way.x() / 2,
                            centre.y() + way.y() / 2,
                            centre.x() + 3 * way.x(),
                            centre.y() + 3 * way.y()),
                    false);
        }
        return grid;
    }

    /** Draws a dark rim round a shape, so that it shows on any colour, and leaves the pen white. */
    private static void outline(Graphics2D pen, Shape shape, float width) {
        pen.setColor(Color.DARK_GRAY);
        pen.setStroke(new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        pen.draw(shape);
        pen.setColor(Color.WHITE);
    }

    private void drawLabels(Graphics2D pen, int pixelsPerMm) {
        int left = MARGIN + SIDE - BAR_WIDTH;
        for (int x = 0; x < BAR_WIDTH; x++) {
            pen.setColor(scale.colour(x / (BAR_WIDTH - 1.0)));
            pen.fillRect(left + x, BELOW, 1, 20);
        }
        pen.setColor(Color.BLACK);
        pen.drawString(title, MARGIN, TOP - 22);
        pen.fillRect(MARGIN, BELOW + 6, pixelsPerMm, 8);
        pen.drawString("1 mm", MARGIN, BELOW + 50);
        List<String> ends = scale.ends(map);
        pen.drawString(ends.get(0), left, BELOW + 50);
        pen.drawString(ends.get(1), MARGIN + SIDE - pen.getFontMetrics().stringWidth(ends.get(1)), BELOW + 50);
    }
}
