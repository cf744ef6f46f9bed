package org.octgrader.eval.report;

import java.awt.Color;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.statistics.descriptive.Quantile;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.BoxAndWhiskerRenderer;
import org.jfree.chart.renderer.category.CategoryItemRenderer;
import org.jfree.chart.renderer.category.LineAndShapeRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.statistics.BoxAndWhiskerItem;
import org.jfree.data.statistics.DefaultBoxAndWhiskerCategoryDataset;
import org.jspecify.annotations.Nullable;

/** Box plots and bar charts, with a column for each label. */
final class CategoryCharts {
    private CategoryCharts() {}

    /** Draws quartiles with whiskers to the extremes, and a star in each column that has a model's value. */
    static JFreeChart boxes(
            String title,
            String valueAxis,
            Collection<String> columns,
            List<String> series,
            BiFunction<String, String, double[]> values,
            Function<String, OptionalDouble> model) {
        DefaultBoxAndWhiskerCategoryDataset boxes = new DefaultBoxAndWhiskerCategoryDataset();
        DefaultCategoryDataset stars = new DefaultCategoryDataset();
        double lowest = 0;
        for (String column : columns) {
            for (String name : series) {
                double[] sample = values.apply(name, column);
                boxes.add(box(sample), name, Names.inWords(column));
                lowest = Math.min(lowest, Arrays.stream(sample).min().orElse(0));
            }
            stars.addValue(orNull(model.apply(column)), "Model", Names.inWords(column));
            lowest = Math.min(lowest, model.apply(column).orElse(0));
        }
        BoxAndWhiskerRenderer renderer = new BoxAndWhiskerRenderer();
        renderer.setMeanVisible(false);
        renderer.setMaximumBarWidth(0.06);
        renderer.setWhiskerWidth(0.5);
        renderer.setUseOutlinePaintForWhiskers(true);
        renderer.setDefaultOutlinePaint(Color.DARK_GRAY);
        CategoryPlot plot = plot(boxes, renderer, valueAxis, lowest);
        if (series.size() == 1) {
            renderer.setSeriesPaint(0, new Color(0xA6CEE3));
        }
        if (columns.stream().anyMatch(column -> model.apply(column).isPresent())) {
            LineAndShapeRenderer marks = new LineAndShapeRenderer(false, true);
            marks.setSeriesShape(0, ChartStyle.star());
            marks.setSeriesPaint(0, ChartStyle.MODEL);
            plot.setDataset(1, stars);
            plot.setRenderer(1, marks);
            plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
        }
        return ChartStyle.chart(title, plot, true);
    }

    /** Draws shares from 0 to 1, a bar for each series in each column. */
    static JFreeChart bars(
            String title,
            String valueAxis,
            Collection<String> columns,
            List<Map.Entry<String, Function<String, OptionalDouble>>> series) {
        DefaultCategoryDataset dataset = new DefaultCategoryDataset();
        series.forEach(entry -> columns.forEach(column ->
                dataset.addValue(orNull(entry.getValue().apply(column)), entry.getKey(), Names.inWords(column))));
        BarRenderer renderer = new BarRenderer();
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setShadowVisible(false);
        renderer.setItemMargin(0.03);
        return ChartStyle.chart(title, plot(dataset, renderer, valueAxis, 0), true);
    }

    private static CategoryPlot plot(
            CategoryDataset dataset, CategoryItemRenderer renderer, String valueAxis, double lowest) {
        for (int series = 0; series < dataset.getRowCount(); series++) {
            renderer.setSeriesPaint(series, ChartStyle.colour(series));
        }
        CategoryAxis columns = ChartStyle.styled(new CategoryAxis());
        columns.setLowerMargin(0.02);
        columns.setUpperMargin(0.02);
        columns.setTickLabelFont(ChartStyle.TEXT.deriveFont(10f));
        columns.setMaximumCategoryLabelWidthRatio(1.35f);
        columns.setMaximumCategoryLabelLines(5);
        CategoryPlot plot = new CategoryPlot(dataset, columns, ChartStyle.axis(valueAxis, lowest, 1), renderer);
        plot.setRangeGridlinePaint(ChartStyle.GRID);
        return plot;
    }

    private static BoxAndWhiskerItem box(double[] sample) {
        if (sample.length == 0) {
            return new BoxAndWhiskerItem(null, null, null, null, null, null, null, null, List.of());
        }
        double[] q = Quantile.withDefaults()
                .with(Quantile.EstimationMethod.HF7)
                .withCopy(true)
                .evaluate(sample, 0, 0.25, 0.5, 0.75, 1);
        return new BoxAndWhiskerItem(q[2], q[2], q[1], q[3], q[0], q[4], q[0], q[4], List.of());
    }

    private static @Nullable Double orNull(OptionalDouble value) {
        return value.isPresent() ? Double.valueOf(value.getAsDouble()) : null;
    }
}
