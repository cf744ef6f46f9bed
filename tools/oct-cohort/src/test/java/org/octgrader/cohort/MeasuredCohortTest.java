package org.octgrader.cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.cohort.scan.ScanFigures;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.io.OctImages;
import org.octgrader.measure.Measurer;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.NamedFigure;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Stagings;

class MeasuredCohortTest {
    private static final int LINES = 13;
    private static final int EARLIER_HEIGHT = 248;

    @Test
    void addsFiguresAndRatesAndKeepsThem(@TempDir Path folder) throws IOException {
        Archives archives = new Archives(folder);
        OctImages.writeTiff(SyntheticRetina.of(1).volume(LINES, 200, EARLIER_HEIGHT), archives.root.resolve("a.tif"));
        OctImages.writeTiff(
                SyntheticRetina.of(1).volume(LINES, 200, EARLIER_HEIGHT + 1), archives.root.resolve("b.tif"));
        Path manifest = Files.writeString(
                archives.root.resolve("visits.csv"),
                "path,patient,eye,date\na.tif,p,OD,2016-01-01\nb.tif,p,OD,2020-01-01\n");
        Cohort cohort =
                Cohort.of(manifest, archives.out).pictures(false).spacing(Spacing.ofMillimetres(0.03, 0.0077, 0.5));

        cohort.grade(MeasuredCohortTest::grade, Archives.PROVENANCE);
        assertThat(Files.readString(archives.out.resolve("volumes.csv"))).doesNotContain("area_GA_mm2");

        cohort.measure(true).grade(MeasuredCohortTest::grade, Archives.PROVENANCE);
        cohort.grade(
                volume -> {
                    throw new AssertionError("Graded again");
                },
                Archives.PROVENANCE);
        assertThat(archives.rows("volumes", "area_GA_mm2", "grid_centre")).containsExactly("2.25|fovea", "9|fovea");
        assertThat(archives.rows("eyes", "area_GA_mm2_per_year", "sqrt_area_GA_mm_per_year"))
                .containsExactly("1.6875|0.375");
        assertThat(archives.page().toString()).contains("GA area: 1.69 mm² a year");
    }

    @Test
    void everyFigureComesBackFromItsStoredForm() {
        OctVolume volume = SyntheticRetina.of(1, Biomarker.DRUSEN).volume(LINES, 200, EARLIER_HEIGHT);
        Measurements measured = Measurer.create().measure(volume, grade(volume));
        List<NamedFigure> stored = ScanFigures.of("scan", measured).figures().all();
        assertThat(stored).zipSatisfy(measured.figures().all(), (read, own) -> {
            assertThat(read.column()).isEqualTo(own.column());
            assertThat(read.quantity().reason()).isEqualTo(own.quantity().reason());
            assertThat(read.quantity().coverage()).isCloseTo(own.quantity().coverage(), within(0.006));
            double value = own.quantity().value().orElse(0);
            assertThat(read.quantity().value().orElse(0)).isCloseTo(value, within(1e-4 * value));
        });
    }

    /** A square of atrophy, 1.5 mm wide at the earlier visit and 3 mm at the later. */
    private static Grading grade(OctVolume volume) {
        int size = volume.height() == EARLIER_HEIGHT ? 1 : 2;
        List<BScanGrade> grades = IntStream.range(0, LINES)
                .mapToObj(line -> line >= 3 && line < 3 + 3 * size
                        ? Finding.of(1, 0.5).withExtents(List.of(new Extent(0.25, 0.25 + 0.25 * size)))
                        : Finding.of(0, 0.5))
                .map(finding -> new BScanGrade(Map.of(Biomarker.GA, finding), Optional.empty(), OptionalDouble.empty()))
                .toList();
        return new Grading(
                0,
                new VolumeBiomarkers(grades),
                Stagings.of(Stagings.LETTERS.charAt(0)),
                List.of(),
                Archives.PROVENANCE);
    }
}
