package org.octgrader.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.Quantity;
import org.octgrader.synthetic.SyntheticRetina;

/** The truth about drawn eyes, and made-up gradings. */
final class Eyes {
    static final int LINES = 49;
    static final double ROW_MM = 1.92 / 496;
    private static final double CELL_MM2 = 6.0 / 512 * 6 / (LINES - 1);

    /** From the middle of the drawn pigment epithelium to the underside of the membrane. */
    private static final double FLAT_GAP_MM = 0.015;

    private Eyes() {}

    static double value(Quantity quantity) {
        return quantity.value().orElseThrow(() -> new AssertionError(quantity.toString()));
    }

    static double drusenMm3(SyntheticRetina eye) {
        double volume = 0;
        for (int line = 0; line < LINES; line++) {
            Boundaries drawn = eye.boundaries(line, LINES);
            float[] rpe = drawn.toArray(Layer.RPE);
            float[] bm = drawn.toArray(Layer.BM);
            for (int x = 0; x < rpe.length; x++) {
                volume += ((bm[x] - rpe[x]) * ROW_MM - FLAT_GAP_MM) * CELL_MM2;
            }
        }
        return volume;
    }

    /** Marks atrophy where the drawing has no pigment epithelium. */
    static VolumeBiomarkers atrophyOf(SyntheticRetina eye) {
        return atrophy(LINES, line -> {
            float[] rpe = eye.boundaries(line, LINES).toArray(Layer.RPE);
            var lost = IntStream.range(0, rpe.length)
                    .filter(x -> Float.isNaN(rpe[x]))
                    .summaryStatistics();
            return lost.getCount() == 0
                    ? Finding.of(0, 0.5)
                    : present(lost.getMin() / 512.0, (lost.getMax() + 1) / 512.0);
        });
    }

    static Finding present(double from, double to) {
        return Finding.of(1, 0.5).withExtents(List.of(new Extent(from, to)));
    }

    static VolumeBiomarkers atrophy(int bScans, IntFunction<Finding> finding) {
        List<BScanGrade> grades = new ArrayList<>();
        for (int line = 0; line < bScans; line++) {
            grades.add(new BScanGrade(
                    Map.of(Biomarker.GA, finding.apply(line), Biomarker.SRF, Finding.of(0, 0.5)),
                    Optional.empty(),
                    OptionalDouble.empty()));
        }
        return new VolumeBiomarkers(grades);
    }
}
