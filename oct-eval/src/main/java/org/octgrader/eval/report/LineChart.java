package org.octgrader.eval.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.OperatingPoint;
import org.octgrader.eval.metrics.RocCurve;

/** Builds one chart of curves and marks. Later series are drawn over earlier ones. */
final class LineChart {
    private static final double FINEST_STEP = 0.001;

    private final XYSeriesCollection dataset = new XYSeriesCollection();
    private final XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, false);
    private final XYPlot plot;
    private final String yLabel;

    LineChart(String xLabel, double xMax, String yLabel) {
        this.yLabel = yLabel;
        plot = new XYPlot(dataset, ChartStyle.axis(xLabel, 0, xMax), null, renderer);
        plot.setDomainGridlinePaint(ChartStyle.GRID);
        plot.setRangeGridlinePaint(ChartStyle.GRID);
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        renderer.setLegendItemLabelGenerator(
                (data, series) -> dataset.getSeries(series).getDescription());
    }

    static LineChart roc() {
        return new LineChart("False positive rate", 1, "True positive rate").diagonal();
    }

    LineChart diagonal() {
        plot.addAnnotation(new XYLineAnnotation(0, 0, 1, 1, new BasicStroke(0.5f), Color.GRAY));
        return this;
    }

    /** Adds a line with a dot at each point, and a gap where a value is undefined. */
    <T> LineChart line(
            String name, Color colour, Collection<T> points, ToDoubleFunction<T> x, Function<T, OptionalDouble> y) {
        XYSeries series = series(name, colour, 1.8f);
        points.forEach(
                point -> series.add(x.applyAsDouble(point), y.apply(point).orElse(Double.NaN)));
        renderer.setSeriesShapesVisible(last(), true);
        renderer.setSeriesShape(last(), new Ellipse2D.Double(-2, -2, 4, 4));
        return this;
    }

    /** Adds a curve, without the points that are too close to tell apart. An empty name stays out of the legend. */
    LineChart curve(String name, Color colour, float width, RocCurve roc) {
        XYSeries series = series(name, colour, width);
        List<OperatingPoint> points = roc.auc().isPresent() ? roc.points() : List.of();
        double drawn = -1;
        for (int i = 0; i < points.size(); i++) {
            // The corner before a long step must stay, or the step would be drawn aslant.
            double next = i + 1 < points.size() ? progress(points.get(i + 1)) : Double.POSITIVE_INFINITY;
            if (next - drawn >= FINEST_STEP) {
                drawn = progress(points.get(i));
                add(series, points.get(i).confusion());
            }
        }
        return this;
    }

    /** Marks where one rater's calls lie in ROC space. */
    LineChart star(String name, Color colour, BinaryConfusion calls) {
        add(series(name, colour, 1), calls);
        renderer.setSeriesLinesVisible(last(), false);
        renderer.setSeriesShapesVisible(last(), true);
        renderer.setSeriesShape(last(), ChartStyle.star());
        return this;
    }

    JFreeChart titled(String title) {
        double lowest = dataset.getRangeLowerBound(false);
        plot.setRangeAxis(ChartStyle.axis(yLabel, lowest < 0 ? lowest : 0, 1));
        return ChartStyle.chart(title, plot, true);
    }

    private static double progress(OperatingPoint point) {
        BinaryConfusion calls = point.confusion();
        return calls.sensitivity().orElseThrow() + 1 - calls.specificity().orElseThrow();
    }

    private static void add(XYSeries series, BinaryConfusion calls) {
        if (calls.balancedAccuracy().isPresent()) {
            series.add(
                    1 - calls.specificity().orElseThrow(), calls.sensitivity().orElseThrow());
        }
    }

    private XYSeries series(String name, Color colour, float width) {
        // Keyed by number, since a grader may be named like anything else in the legend.
        XYSeries series = new XYSeries(dataset.getSeriesCount(), false, true);
        series.setDescription(name);
        dataset.addSeries(series);
        renderer.setSeriesPaint(last(), colour);
        renderer.setSeriesStroke(last(), new BasicStroke(width));
        renderer.setSeriesVisibleInLegend(last(), !name.isEmpty());
        return series;
    }

    private int last() {
        return dataset.getSeriesCount() - 1;
    }
}
