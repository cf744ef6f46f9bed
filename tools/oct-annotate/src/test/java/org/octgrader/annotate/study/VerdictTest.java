package org.octgrader.annotate.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    private static final Protocol PROTOCOL = Protocols.of(List.of(), true).bScan();

    private static Answer answer(String labels) {
        return new Answer(List.of(labels.split(" ")), List.of());
    }

    @ParameterizedTest
    @CsvSource({
        "SRF, SINGLE, SRF",
        "SRF|SRF, UNANIMOUS, SRF",
        "SRF|HEALTHY, UNSETTLED, ''",
        "SRF HF|SRF, UNSETTLED, SRF",
        "SRF|HEALTHY|SRF HF, MAJORITY, SRF",
        "SRF|HEALTHY|DRUSEN, UNSETTLED, ''",
        "SRF|UNGRADABLE, UNSETTLED, ''",
        "SRF|UNGRADABLE|SRF, MAJORITY, SRF",
        "SRF|UNGRADABLE|HEALTHY, UNSETTLED, ''",
        "SRF|UNGRADABLE|UNGRADABLE, MAJORITY, ''"
    })
    void aLabelNeedsMoreThanHalfOfThoseWhoCouldGrade(String answers, Verdict.Basis basis, String present) {
        Verdict verdict = Verdict.vote(
                Stream.of(answers.split("\\|")).map(VerdictTest::answer).toList(), PROTOCOL);
        assertThat(verdict.basis()).isEqualTo(basis);
        assertThat(PROTOCOL.columns().stream().filter(verdict::isPresent).collect(Collectors.joining(" ")))
                .isEqualTo(present);
    }

    @Provide
    Arbitrary<List<Answer>> panels() {
        return Arbitraries.of("HEALTHY", "SRF", "IRF", "IRF IRC", "SRF IRF IRC", "UNGRADABLE")
                .map(VerdictTest::answer)
                .list()
                .ofMinSize(1)
                .ofMaxSize(6);
    }

    @Property(seed = "1", tries = 300)
    void aSettledVerdictIsAGradeThatOneGraderCouldHaveGiven(@ForAll("panels") List<Answer> answers) {
        Verdict verdict = Verdict.vote(answers, PROTOCOL);
        if (verdict.isSettled() && verdict.gradable()) {
            Answer asGrade = new Answer(
                    PROTOCOL.columns().stream().filter(verdict::isPresent).toList(), List.of());
            assertThat(PROTOCOL.checked(asGrade)).isEqualTo(asGrade);
        }
    }

    @Provide
    Arbitrary<List<List<LesionRange>>> placings() {
        Arbitrary<LesionRange> range = Arbitraries.integers()
                .between(0, 15)
                .flatMap(from -> Arbitraries.integers()
                        .between(from + 1, 16)
                        .map(to -> new LesionRange("SRF", from / 16.0, to / 16.0)));
        return range.list().ofMinSize(1).ofMaxSize(3).list().ofMinSize(1).ofMaxSize(4);
    }

    @Property(seed = "1", tries = 300)
    void eachColumnHasTheValueOfItsOwnVote(@ForAll("placings") List<List<LesionRange>> placings) {
        List<ExtentTable.Range> ranges = ExtentTable.vote(
                placings.stream().map(own -> LesionRange.merged("SRF", own)).toList());
        for (int strip = 0; strip < 16; strip++) {
            double x = (strip + 0.5) / 16;
            long votes = placings.stream()
                    .filter(own -> own.stream().anyMatch(range -> range.from() < x && x < range.to()))
                    .count();
            assertThat(ranges.stream()
                            .filter(range -> range.from() < x && x < range.to())
                            .mapToDouble(ExtentTable.Range::value)
                            .sum())
                    .isEqualTo(votes == 0 ? 0 : 2 * votes > placings.size() ? 1 : 0.5);
        }
    }
}
