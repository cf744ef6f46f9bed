package org.octgrader.eval.report;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.JFreeChart;
import org.octgrader.eval.metrics.MultiClassConfusion;
import org.w3c.dom.Element;

/** A plot, drawn afresh each time that it is asked for. It needs the system's fonts and no display. Thread-safe. */
public final class Figure {
    static final int NARROW = 460;
    static final int WIDE = 920;
    private static final int HEIGHT = 440;
    private static final int PNG_SCALE = 2;

    private final String name;
    private final String subject;
    private final int width;
    private final Supplier<JFreeChart> chart;

    Figure(String name, int width, Supplier<JFreeChart> chart) {
        this(name, name.replace('-', ' '), width, chart);
    }

    Figure(String name, String subject, int width, Supplier<JFreeChart> chart) {
        this.subject = subject;
        this.name = name;
        this.width = width;
        this.chart = chart;
    }

    /** Returns a heat map of any multi-class confusion matrix. */
    public static Figure of(String title, MultiClassConfusion confusion) {
        return new Figure("confusion", NARROW, () -> HeatMaps.confusion(title, confusion));
    }

    /** Returns a short name, unique in its report, such as {@code roc-SRF}. */
    public String name() {
        return name;
    }

    /** Returns what tells it from the other figures of its kind, in words. */
    String subject() {
        return subject;
    }

    boolean isWide() {
        return width == WIDE;
    }

    /** Returns an SVG document. */
    public String svg() {
        try {
            SVGGraphics2D graphics = new SVGGraphics2D(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument());
            graphics.setSVGCanvasSize(new Dimension(width, HEIGHT));
            chart.get().draw(graphics, new Rectangle(width, HEIGHT));
            Element root = graphics.getRoot();
            root.setAttribute("viewBox", "0 0 " + width + " " + HEIGHT);
            StringWriter text = new StringWriter();
            graphics.stream(root, text, false, true);
            return text.toString();
        } catch (IOException | ParserConfigurationException e) {
            throw new IllegalStateException("Cannot draw " + name, e);
        }
    }

    /** Returns a PNG file, at two pixels to each unit of the SVG. */
    public byte[] png() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(
                    chart.get().createBufferedImage(PNG_SCALE * width, PNG_SCALE * HEIGHT, width, HEIGHT, null),
                    "png",
                    bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public String toString() {
        return name;
    }
}
