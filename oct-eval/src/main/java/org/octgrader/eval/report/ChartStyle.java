package org.octgrader.eval.report;

import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.awt.geom.Path2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.Plot;

/** The look that all figures share. It leaves JFreeChart's global theme, which the host may use, alone. */
final class ChartStyle {
    static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
    static final Color GRID = new Color(0xDDDDDD);
    static final Color MODEL = new Color(0xD0021B);
    private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 13);
    private static final List<Integer> PALETTE =
            List.of(0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x6A3D9A, 0x999933);

    private ChartStyle() {}

    static JFreeChart chart(String title, Plot plot, boolean legend) {
        plot.setBackgroundPaint(Color.WHITE);
        plot.setOutlinePaint(Color.GRAY);
        JFreeChart chart = new JFreeChart(title, TITLE, plot, legend);
        chart.setBackgroundPaint(Color.WHITE);
        if (legend) {
            chart.getLegend().setItemFont(TEXT);
        }
        return chart;
    }

    static <A extends Axis> A styled(A axis) {
        axis.setLabelFont(TEXT.deriveFont(12f));
        axis.setTickLabelFont(TEXT);
        return axis;
    }

    /** Returns an axis with a little room at both ends, so that marks on the limits show whole. */
    static NumberAxis axis(String label, double low, double high) {
        NumberAxis axis = styled(new NumberAxis(label));
        axis.setRange(low - 0.03 * (high - low), high + 0.03 * (high - low));
        axis.setNumberFormatOverride(new DecimalFormat("0.##", DecimalFormatSymbols.getInstance(Locale.ROOT)));
        return axis;
    }

    static Color colour(int series) {
        Color colour = new Color(PALETTE.get(series % PALETTE.size()));
        return series / PALETTE.size() % 2 == 0 ? colour : colour.darker();
    }

    static Shape star() {
        Path2D star = new Path2D.Double();
        star.moveTo(0, -8);
        for (int corner = 1; corner < 10; corner++) {
            double radius = corner % 2 == 0 ? 8 : 3.3;
            star.lineTo(radius * Math.sin(corner * Math.PI / 5), -radius * Math.cos(corner * Math.PI / 5));
        }
        star.closePath();
        return star;
    }
}
