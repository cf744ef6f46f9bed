package org.octgrader.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.octgrader.measure.Eyes.LINES;
import static org.octgrader.measure.Eyes.value;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.measurement.DrusenFigures;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.GridCentre;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.LesionFigures;
import org.octgrader.measurement.Measurements;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.Spacing;
import org.octgrader.synthetic.SyntheticRetina;

class FiguresTest {
    private static final Measurer ON_SCAN = Measurer.create().centredOn(GridCentre.SCAN);
    private static final GreyImage PICTURE =
            SyntheticRetina.of(1).volume(1, 240, 400).bScans().get(0).image();
    private static final Spacing SPACING = Spacing.ofMillimetres(0.025, 0.004, 0.125);

    /** The mean distance, along the axis of an inner and of an outer zone, of its points from the centre. */
    private static final double INNER_MM = 0.975;

    private static final double OUTER_MM = 2.101;

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void drawnDrusenHaveTheirVolume(long seed) {
        SyntheticRetina eye = SyntheticRetina.of(seed, Biomarker.DRUSEN);
        DrusenFigures drusen =
                Measurer.create().measure(eye.volume(LINES)).figures().drusen();
        assertThat(value(drusen.volumeMm3())).isCloseTo(Eyes.drusenMm3(eye), withinPercentage(5));
    }

    @Test
    void theFoveaIsFoundOffCentreAndAHealthyEyeHasNoDrusen() {
        Measurements measured = Measurer.create()
                .measure(SyntheticRetina.of(3)
                        .withVessels()
                        .scannedAt(new FundusPoint(0.7, -0.4), 0)
                        .volume(LINES));
        assertThat(measured.centre().distanceTo(new FundusPoint(-0.7, 0.4))).isLessThan(0.06);
        assertThat(value(measured.figures().drusen().volumeMm3())).isZero();
    }

    @Test
    void aSwollenFoveaIsNotGuessed() {
        Measurements measured = Measurer.create()
                .measure(SyntheticRetina.of(1, Biomarker.IRC, Biomarker.SRF).volume(25));
        assertThat(measured.fovea()).isEmpty();
        assertThat(measured.centredOn()).isEqualTo(GridCentre.SCAN);
        assertThat(measured.warnings()).anyMatch(warning -> warning.contains("centred on the scan"));
    }

    /** The retina thickens by 10 micrometres a millimetre to the right of the fundus, and by 30 upwards. */
    @ParameterizedTest
    @CsvSource({"OD,1,0", "OS,1,0", "OD,-1,0", "OD,0,1", "OS,0,-1", "OD,0.8,0.6"})
    void zonesLieOnTheRightSideForEitherEyeAndAnyDirection(Laterality eye, double right, double down) {
        boolean vertical = Math.abs(down) > Math.abs(right);
        FundusPoint across =
                vertical ? new FundusPoint(1, 0) : new FundusPoint(down * Math.signum(right), -Math.abs(right));
        OctVolume volume = raster(line -> stored(
                                line,
                                (along, step) -> 300
                                        + 10 * (along * right + step * across.x())
                                        - 30 * (along * down + step * across.y()),
                                (along, step) -> 0)
                        .path(new ScanPath.Line(new ScanPath.Point(0, 0), new ScanPath.Point(100 * right, 100 * down))))
                .details(ScanDetails.builder()
                        .order(vertical ? BScanOrder.LEFT_TO_RIGHT : BScanOrder.INFERIOR_TO_SUPERIOR)
                        .laterality(eye)
                        .build())
                .build();

        Figures figures = ON_SCAN.measure(volume).figures();
        double nasal = eye == Laterality.OD ? 10 : -10;
        double[] expected = {
            0,
            nasal * INNER_MM,
            nasal * OUTER_MM,
            30 * INNER_MM,
            30 * OUTER_MM,
            -nasal * INNER_MM,
            -nasal * OUTER_MM,
            -30 * INNER_MM,
            -30 * OUTER_MM
        };
        int index = 0;
        for (EtdrsZone zone : EtdrsZone.values()) {
            assertThat(value(figures.thicknessUm(zone))).as("%s", zone).isCloseTo(300 + expected[index++], within(0.5));
        }
    }

    @Test
    void whatIsUnknownIsNotGuessedAndCanBeStated() {
        OctVolume bare = raster(line -> stored(line, (along, step) -> 300 + 30 * step, (along, step) -> 0)
                        .spacing(Spacing.UNKNOWN))
                .build();
        Measurements unscaled = ON_SCAN.measure(bare);
        assertThat(unscaled.figures().all())
                .allMatch(figure -> figure.quantity().reason().orElseThrow().contains("--spacing"));
        assertThat(unscaled.bScans().get(0).coverage(Layer.BM)).isOne();
        assertThat(ON_SCAN.measure(bare.assuming(Spacing.ofMillimetres(25, 4, 125), null, null))
                        .figures()
                        .whyNotMeasured())
                .contains("millimetres");

        Figures undirected = ON_SCAN.measure(bare.assuming(SPACING, null, null)).figures();
        assertThat(value(undirected.thicknessUm(EtdrsZone.C0))).isCloseTo(300, within(0.5));
        assertThat(undirected.thicknessUm(EtdrsZone.N1).reason().orElseThrow()).contains("--eye");
        assertThat(undirected.thicknessUm(EtdrsZone.S1).reason().orElseThrow()).contains("--first-bscan");

        Figures stated = ON_SCAN.firstBScan(FirstBScan.SUPERIOR)
                .measure(bare.assuming(SPACING, null, Laterality.OS))
                .figures();
        assertThat(value(stated.thicknessUm(EtdrsZone.S1))).isCloseTo(300 - 30 * INNER_MM, within(0.5));
        assertThat(stated.thicknessUm(EtdrsZone.N1).isMeasured()).isTrue();
    }

    @Test
    void lostBScansLeaveTheOthersInPlaceAndTheirZoneUnmeasured() {
        List<BScan> kept = IntStream.range(0, LINES)
                .filter(line -> line < 2 || line > 11)
                .mapToObj(line -> stored(line, (along, step) -> 300 + 30 * step, (along, step) -> 0)
                        .numberInFile(line)
                        .build())
                .toList();
        Figures figures = ON_SCAN.firstBScan(FirstBScan.INFERIOR)
                .measure(OctVolume.builder(kept).lostBScans(10).build())
                .figures();
        assertThat(value(figures.thicknessUm(EtdrsZone.S2))).isCloseTo(300 + 30 * OUTER_MM, within(0.5));
        assertThat(figures.thicknessUm(EtdrsZone.I2).reason().orElseThrow()).contains("% of its region");
        assertThat(figures.drusen().volumeMm3().isMeasured()).isFalse();
    }

    @Test
    void drusenAreCountedByCircleAndTheLargestIsPicked() {
        // Two plateaus: 1 x 0.625 mm and 40 micrometres high in the middle, and 0.5 x 0.375 mm and 80 high at 2 mm.
        DoubleBinaryOperator lift = (along, step) -> Math.abs(along) < 0.5 && Math.abs(step) < 0.3
                ? 40
                : Math.abs(along - 2) < 0.25 && Math.abs(step) < 0.2 ? 80 : along < -2 ? 12 : 0;
        DrusenFigures drusen = ON_SCAN.measure(
                        raster(line -> stored(line, (along, step) -> 300, lift)).build())
                .figures()
                .drusen();
        assertThat(value(drusen.volumeMm3())).isCloseTo(0.025 + 0.015, withinPercentage(1));
        assertThat(value(drusen.volume3mmMm3())).isCloseTo(0.025, withinPercentage(1));
        assertThat(value(drusen.area5mmMm2())).isCloseTo(0.625 + 0.1875, withinPercentage(1));
        assertThat(value(drusen.largestHeightUm())).isCloseTo(40, withinPercentage(1));
        assertThat(value(drusen.largestDiameterUm())).isCloseTo(892, withinPercentage(1));
    }

    @Test
    void anAreaComesFromExtentsAndIsNeverZeroForWantOfThem() {
        OctVolume volume = SyntheticRetina.of(1).volume(25, 256, 248);
        Measurements measured = Measurer.create()
                .measure(
                        volume,
                        Eyes.atrophy(25, line -> line >= 11 && line < 15 ? Eyes.present(0.75, 1) : Finding.of(0, 0.5)));
        LesionFigures atrophy = measured.figures().lesions().get(0);
        assertThat(atrophy.label()).isEqualTo("GA");
        assertThat(value(atrophy.areaMm2())).isCloseTo(1.5 * 1, withinPercentage(1));
        assertThat(value(atrophy.foveaDistanceMm())).isCloseTo(1.5, within(0.06));
        assertThat(measured.warnings()).anyMatch(warning -> warning.endsWith("may be larger: GA"));
        assertThat(value(measured.figures().lesion(Biomarker.SRF).areaMm2())).isZero();
        assertThat(measured.figures().lesion(Biomarker.ERM).areaMm2().reason()).contains("it was not assessed");

        Figures unplaced = Measurer.create()
                .measure(volume, Eyes.atrophy(25, line -> Finding.of(line == 12 ? 1 : 0, 0.5)))
                .figures();
        assertThat(unplaced.lesion(Biomarker.GA).areaMm2().reason().orElseThrow())
                .contains("does not say where");
    }

    private static OctVolume.Builder raster(IntFunction<BScan.Builder> bScan) {
        return OctVolume.builder(IntStream.range(0, LINES)
                .mapToObj(bScan)
                .map(BScan.Builder::build)
                .toList());
    }

    /** Returns a B-scan whose file holds boundaries, given in micrometres by the millimetres along and across the lines. */
    private static BScan.Builder stored(int line, DoubleBinaryOperator thickness, DoubleBinaryOperator lift) {
        float[] ilm = new float[PICTURE.width()];
        float[] rpe = new float[ilm.length];
        float[] bm = new float[ilm.length];
        Arrays.fill(bm, 250);
        for (int x = 0; x < ilm.length; x++) {
            double along = (x - 119.5) * 0.025;
            double step = (line - 24) * 0.125;
            ilm[x] = (float) (250 - thickness.applyAsDouble(along, step) / 4);
            rpe[x] = (float) (245 - lift.applyAsDouble(along, step) / 4);
        }
        return BScan.builder(PICTURE)
                .spacing(SPACING)
                .boundary(Boundary.copyOf("ILM", "", ilm))
                .boundary(Boundary.copyOf("RPE", "", rpe))
                .boundary(Boundary.copyOf("BM", "", bm));
    }
}
