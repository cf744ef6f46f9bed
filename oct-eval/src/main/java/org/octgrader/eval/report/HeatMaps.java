package org.octgrader.eval.report;

import java.awt.Color;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.ToLongBiFunction;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.xy.DefaultXYZDataset;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.MultiClassConfusion;

/** Square matrices drawn as shaded cells, light for high. */
final class HeatMaps {
    private static final int MOST_WITH_TEXT = 12;
    private static final Color UNDEFINED = new Color(0xB0A8A0);

    /** A shade from 0 to 1, or NaN for undefined, and the text on it. */
    private record Cell(double shade, String text) {}

    private HeatMaps() {}

    static JFreeChart kappas(String title, List<String> graders, BiFunction<String, String, OptionalDouble> kappa) {
        return draw(title, "", "", "Cohen's kappa; below 0 as 0", graders, (row, column) -> {
            OptionalDouble value = row.equals(column) ? OptionalDouble.empty() : kappa.apply(row, column);
            return value.isEmpty()
                    ? new Cell(Double.NaN, row.equals(column) ? "" : "n/a")
                    : new Cell(
                            Math.max(0, value.getAsDouble()), String.format(Locale.ROOT, "%.2f", value.getAsDouble()));
        });
    }

    static JFreeChart confusion(String title, BinaryConfusion counts) {
        List<String> classes = List.of("present", "absent");
        long[][] matrix = {
            {counts.truePositives(), counts.falseNegatives()}, {counts.falsePositives(), counts.trueNegatives()}
        };
        return confusion(title, classes, (truth, call) -> matrix[classes.indexOf(truth)][classes.indexOf(call)]);
    }

    static JFreeChart confusion(String title, MultiClassConfusion counts) {
        return confusion(title, counts.classes(), counts::count);
    }

    private static JFreeChart confusion(String title, List<String> classes, ToLongBiFunction<String, String> count) {
        return draw(title, "Reference", "Model", "Share of the row", classes, (truth, call) -> {
            double rowTotal = (double) classes.stream()
                    .mapToLong(other -> count.applyAsLong(truth, other))
                    .sum();
            long cases = count.applyAsLong(truth, call);
            return new Cell(cases / rowTotal, Long.toString(cases));
        });
    }

    private static JFreeChart draw(
            String title,
            String rowAxis,
            String columnAxis,
            String scaleAxis,
            List<String> names,
            BiFunction<String, String, Cell> cells) {
        int size = names.size();
        XYBlockRenderer renderer = new XYBlockRenderer();
        renderer.setPaintScale(scale());
        DefaultXYZDataset dataset = new DefaultXYZDataset();
        XYPlot plot = new XYPlot(dataset, axis(columnAxis, names), axis(rowAxis, names), renderer);
        double[][] xyz = new double[3][size * size];
        for (int i = 0; i < size * size; i++) {
            int row = i / size;
            int column = i % size;
            Cell cell = cells.apply(names.get(row), names.get(column));
            xyz[0][i] = column;
            xyz[1][i] = row;
            xyz[2][i] = Double.isNaN(cell.shade()) ? -1 : cell.shade();
            if (size <= MOST_WITH_TEXT) {
                XYTextAnnotation text = new XYTextAnnotation(cell.text(), column, row);
                text.setFont(ChartStyle.TEXT.deriveFont(size > 8 ? 8f : size > 4 ? 10f : 16f));
                text.setPaint(cell.shade() < 0.5 ? Color.WHITE : Color.BLACK);
                plot.addAnnotation(text);
            }
        }
        dataset.addSeries(title, xyz);
        plot.getRangeAxis().setInverted(true);
        plot.getDomainAxis().setVerticalTickLabels(size > 4);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinesVisible(false);
        JFreeChart chart = ChartStyle.chart(title, plot, false);
        chart.addSubtitle(legend(scaleAxis));
        return chart;
    }

    private static PaintScaleLegend legend(String label) {
        NumberAxis axis = ChartStyle.axis(label, 0, 1);
        axis.setRange(0, 1);
        axis.setTickUnit(new NumberTickUnit(0.2));
        PaintScaleLegend legend = new PaintScaleLegend(scale(), axis);
        legend.setPosition(RectangleEdge.RIGHT);
        legend.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
        legend.setStripWidth(10);
        // Steps that are thinner than a pixel would show seams.
        legend.setSubdivisionCount(20);
        legend.setMargin(8, 6, 40, 2);
        return legend;
    }

    private static SymbolAxis axis(String label, List<String> names) {
        // Long names would leave the cells no room.
        String[] shortened = Names.shortened(names).toArray(String[]::new);
        SymbolAxis axis = ChartStyle.styled(new SymbolAxis(label, shortened));
        axis.setGridBandsVisible(false);
        axis.setRange(-0.5, names.size() - 0.5);
        return axis;
    }

    private static LookupPaintScale scale() {
        LookupPaintScale scale = new LookupPaintScale(0, 1, UNDEFINED);
        for (int step = 0; step <= 100; step++) {
            scale.add(step / 100.0, new Color(8 + 2 * step, 48 + 19 * step / 10, 107 + 14 * step / 10));
        }
        return scale;
    }
}
