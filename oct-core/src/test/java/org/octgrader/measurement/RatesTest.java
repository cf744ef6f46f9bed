package org.octgrader.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RatesTest {
    private static final Quantity NONE = Quantity.notMeasured("left out");

    @Test
    void areSlopesThroughTheVisitsThatHaveTheFigure() {
        Rates rates = Rates.of(List.of(
                visit(8, Quantity.of(9, 1)),
                visit(0, Quantity.of(1, 1)),
                visit(1, NONE),
                visit(4, Quantity.of(4, 0.9))));
        assertThat(rates.atrophyMm2PerYear().value().orElseThrow()).isCloseTo(1, within(1e-9));
        assertThat(rates.atrophySqrtMmPerYear().value().orElseThrow()).isCloseTo(0.25, within(1e-9));
        assertThat(rates.atrophyMm2PerYear().coverage()).isEqualTo(0.9);
    }

    @Test
    void needTwoDays() {
        assertThat(Rates.of(List.of(visit(0, Quantity.of(1, 1)), visit(0, Quantity.of(2, 1)), visit(1, NONE)))
                        .all())
                .isNotEmpty()
                .noneMatch(rate -> rate.quantity().isMeasured());
    }

    private static Rates.Dated visit(int years, Quantity atrophy) {
        return new Rates.Dated(
                LocalDate.of(2012, 3, 1).plusYears(years),
                new Figures(
                        Map.of(),
                        DrusenFigures.notMeasured("left out"),
                        List.of(new LesionFigures("GA", atrophy, NONE))));
    }
}
