package org.octgrader.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.result.Grading;
import org.octgrader.staging.ScreeningPolicy;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.staging.VolumeFinding;
import org.octgrader.testing.Gradings;
import org.octgrader.testing.Stagings;

class TimelineTest {
    /** A history has a word for each month of 2020, with a letter of {@link Stagings} for each scan. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            N N           | NORMAL             | ''
            N E E W E E   | NEOVASCULAR        | DRUSEN 1-2 CONFIDENT, MNV 3-4 CONFIDENT
            E G G B G     | NEOVASCULAR        | DRUSEN -1 CONFIDENT, MA 1-2 CONFIDENT, MNV 3-4 CONFIDENT
            E W B         | NEOVASCULAR        | DRUSEN -1 CONFIDENT, MNV 1-2 CONFIDENT, MA 2-3 CONFIDENT
            N G N         | GEOGRAPHIC_ATROPHY | MA 1-2 CONFIDENT
            W E           | NEOVASCULAR        | MNV -1 CONFIDENT
            N U I T W     | NEOVASCULAR        | MNV 1-5 CONFIDENT
            n W           | NEOVASCULAR        | MNV 1-2 LIKELY
            N w N         | NORMAL             | MNV 1-2 NOT_SEEN_AGAIN
            N w           | INDETERMINATE      | MNV 1-2 SUSPECTED
            N w U w N     | NEOVASCULAR        | MNV 1-2 LIKELY
            N w W         | NEOVASCULAR        | MNV 1-2 LIKELY
            N w N w N     | NORMAL             | MNV 1-2 NOT_SEEN_AGAIN, MNV 3-4 NOT_SEEN_AGAIN
            N ww          | INDETERMINATE      | MNV 1-2 SUSPECTED
            N WN N        | NORMAL             | MNV 1-2 NOT_SEEN_AGAIN
            N Wn N        | NEOVASCULAR        | MNV 1-2 CONFIDENT
            N F F F       | INDETERMINATE      | MNV 1-2 SUSPECTED
            N F W         | NEOVASCULAR        | MNV 1-3 CONFIDENT
            N ? ? ? N     | NORMAL             | MNV 1-2 NOT_SEEN_AGAIN
            N e N         | NORMAL             | DRUSEN 1-2 NOT_SEEN_AGAIN
            NI NU         | NORMAL             | ''
            NI U          | INDETERMINATE      | ''
            N T           | INDETERMINATE      | ''
            U             | INDETERMINATE      | ''
            """)
    void findsTheStageAndItsOnsets(String history, Stage stage, String onsets) {
        Timeline timeline = Timeline.of(visits(history));

        assertThat(timeline.stage()).isEqualTo(stage);
        assertThat(brief(timeline)).isEqualTo(onsets);
    }

    @Test
    void aLooserPolicyLetsLowMarginsConfirmOneAnother() {
        assertThat(brief(Timeline.of(visits("N ? ?"), new ScreeningPolicy(Map.of()))))
                .isEqualTo("MNV 1-2 LIKELY");
    }

    @Test
    void theSummaryCarriesEveryDoubt() {
        assertThat(Timeline.of(visits("N E")).summary()).isEqualTo("early/intermediate");
        assertThat(Timeline.of(visits("N n")).summary()).isEqualTo("normal, not confident");
        assertThat(Timeline.of(visits("E F"))).hasToString("""
                        early/intermediate; neovascular suspected (fluid seen)
                          early/intermediate, onset unknown, by 2020-01-01 (confident)
                          neovascular after 2020-01-01 and by 2020-02-01 (suspected)""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            N U | false | indeterminate; last visit ungradable; last normal on 2020-01-01
            E U | false | early/intermediate; last visit ungradable
            G T | false | geographic atrophy; last visit unclassified
            E G | true  | geographic atrophy
            W U | true  | neovascular
            """)
    void anOlderScanDoesNotSpeakForTheLastVisit(String history, boolean confident, String summary) {
        Timeline timeline = Timeline.of(visits(history));
        assertThat(timeline.summary()).isEqualTo(summary);
        assertThat(timeline.isConfident()).isEqualTo(confident);
    }

    @Test
    void fluidOnALineScanIsSuspectedEvenBesideANormalVolume() {
        Staging none = new Staging(Stage.INDETERMINATE, false, "", Map.of(), List.of(), "");
        VolumeBiomarkers cysts = new VolumeBiomarkers(List.of(Gradings.showing(1, Biomarker.IRC)));
        Visit line = Visit.of("line", month(1), new Grading(0, cysts, none, List.of(), Gradings.PROVENANCE));

        assertThat(Timeline.of(List.of(line)).summary())
                .isEqualTo("indeterminate; neovascular suspected (fluid seen); no scan has a volume stage");
        assertThat(Timeline.of(List.of(line, visits("N").get(0))).summary())
                .isEqualTo("indeterminate; neovascular suspected (fluid seen)");
    }

    @Property(seed = "33", tries = 300)
    void aStageWithAConfidentOnsetIsNeverCalledNotConfident(@ForAll("histories") String history) {
        Timeline timeline = Timeline.of(visits(history));
        timeline.onset(timeline.stage())
                .filter(onset -> onset.certainty() == Onset.Certainty.CONFIDENT)
                .ifPresent(onset -> assertThat(timeline.summary()).doesNotContain("not confident"));
    }

    @Test
    void aScanThatDidNotAssessAtrophyIsNoNegativeForIt() {
        Map<StageFinding, VolumeFinding> findings =
                new HashMap<>(Stagings.of('N').findings());
        findings.remove(StageFinding.MA);
        Visit first = new Visit("a", month(1), new Staging(Stage.NORMAL, true, "", findings, List.of(), ""));

        assertThat(Timeline.of(List.of(first)).summary()).isEqualTo("normal; atrophy not assessed");
        assertThat(brief(Timeline.of(List.of(first, new Visit("b", month(2), Stagings.of('G'))))))
                .isEqualTo("MA -2 CONFIDENT");
    }

    @Property(seed = "31", tries = 300)
    void anEyeOnlyMovesForwardWhateverTheOrderOfItsScans(@ForAll("histories") String history) {
        List<Visit> visits = visits(history);
        Collections.shuffle(visits, new Random(1));
        Timeline timeline = Timeline.of(visits);

        assertThat(timeline.onsets()).isEqualTo(Timeline.of(visits(history)).onsets());
        assertThat(timeline.visits().stream()
                        .map(visit -> Timeline.STAGES.indexOf(timeline.stageOn(visit.date())))
                        .toList())
                .isSorted();
        for (Onset onset : timeline.onsets()) {
            onset.lastWithout()
                    .ifPresent(before ->
                            assertThat(before.date()).isBefore(onset.firstWith().date()));
        }
    }

    @Property(seed = "32", tries = 300)
    void noEyeIsNeovascularWithoutAConfidentScanOrTwoUnconfidentOnes(@ForAll("histories") String history) {
        String oneAtMost = history.replaceAll("[WwB]", "F").replaceFirst("F", "w");

        assertThat(Timeline.of(visits(oneAtMost)).stage()).isNotEqualTo(Stage.NEOVASCULAR);
    }

    @Provide
    Arbitrary<String> histories() {
        Arbitrary<String> day =
                Arbitraries.strings().withChars(Stagings.LETTERS).ofMinLength(1).ofMaxLength(2);
        return day.list().ofMinSize(1).ofMaxSize(12).map(days -> String.join(" ", days));
    }

    private static List<Visit> visits(String history) {
        List<Visit> visits = new ArrayList<>();
        int month = 1;
        for (int i = 0; i < history.length(); i++) {
            if (history.charAt(i) == ' ') {
                month++;
            } else {
                visits.add(new Visit("scan " + i, month(month), Stagings.of(history.charAt(i))));
            }
        }
        return visits;
    }

    private static LocalDate month(int month) {
        return LocalDate.of(2020, month, 1);
    }

    private static String brief(Timeline timeline) {
        return timeline.onsets().stream()
                .map(onset -> onset.finding() + " "
                        + onset.lastWithout()
                                .map(visit -> "" + visit.date().getMonthValue())
                                .orElse("")
                        + "-" + onset.firstWith().date().getMonthValue() + " " + onset.certainty())
                .collect(Collectors.joining(", "));
    }
}
