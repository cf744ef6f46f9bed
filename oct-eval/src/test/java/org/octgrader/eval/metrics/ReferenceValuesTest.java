package org.octgrader.eval.metrics;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each line of expected.jsonl names the library that gave its values; metric_fixtures.py writes the file. */
class ReferenceValuesTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> FOUR = List.of("0", "1", "2", "3");

    @TestFactory
    Stream<DynamicTest> equalsTheOtherLibrary() throws IOException {
        try (InputStream in = ReferenceValuesTest.class.getResourceAsStream("expected.jsonl")) {
            List<JsonNode> fixtures =
                    JSON.readerFor(JsonNode.class).<JsonNode>readValues(in).readAll();
            assertThat(fixtures).isNotEmpty();
            return fixtures.stream()
                    .map(fixture -> dynamicTest(fixture.get("kind") + " " + fixture.get("name"), () -> check(fixture)));
        }
    }

    private static void check(JsonNode fixture) {
        Map<String, OptionalDouble> actual = switch (fixture.get("kind").asText()) {
            case "binary" -> binary(flags(fixture.get("truth")), numbers(fixture.get("scores")));
            case "delong" -> deLong(fixture);
            case "mannWhitney" -> mannWhitney(fixture);
            case "multiClass" -> multiClass(fixture);
            case "multiLabel" -> multiLabel(grades(fixture.get("truth")), grades(fixture.get("calls")));
            default -> ratings(Ratings.ofCounts(JSON.convertValue(fixture.get("counts"), int[][].class)));
        };
        assertThat(actual).hasSize(fixture.get("expected").size());
        actual.forEach((name, value) -> {
            JsonNode expected = fixture.get("expected").get(name);
            var check = assertThat(value).as("%s of %s by %s", name, fixture.get("name"), fixture.get("source"));
            if (expected.isNull()) {
                check.isEmpty();
            } else {
                check.hasValueCloseTo(expected.asDouble(), within(1e-9));
            }
        });
    }

    private static Map<String, OptionalDouble> binary(boolean[] truth, double[] scores) {
        BinaryConfusion counts = Comparison.of(
                        Grades.of(truth), Grades.of(scores.length, i -> true, i -> scores[i] >= 0.5))
                .confusion();
        RocCurve roc = RocCurve.of(truth, scores);
        Calibration calibration = Ranking.of(Grades.of(truth), scores).calibration(10);
        Map<String, OptionalDouble> values = new HashMap<>(Map.ofEntries(
                entry("sensitivity", counts.sensitivity()),
                entry("specificity", counts.specificity()),
                entry("ppv", counts.ppv()),
                entry("npv", counts.npv()),
                entry("accuracy", counts.accuracy()),
                entry("balancedAccuracy", counts.balancedAccuracy()),
                entry("f1", counts.f1()),
                entry("mcc", counts.mcc()),
                entry("kappa", counts.kappa()),
                entry("auc", roc.auc()),
                entry("averagePrecision", roc.averagePrecision()),
                entry(
                        "youden",
                        roc.youden().stream()
                                .mapToDouble(OperatingPoint::threshold)
                                .findAny()),
                entry("tprAt0", roc.truePositiveRateAt(0)),
                entry("tprAt10", roc.truePositiveRateAt(0.1)),
                entry("points", OptionalDouble.of(roc.points().size())),
                entry("brier", calibration.brierScore())));
        for (int i = 0; i < calibration.reliabilityCurve().size(); i++) {
            Calibration.Bin bin = calibration.reliabilityCurve().get(i);
            values.put("share" + i, OptionalDouble.of(bin.positiveShare()));
            values.put("mean" + i, OptionalDouble.of(bin.meanProbability()));
        }
        return values;
    }

    private static Map<String, OptionalDouble> deLong(JsonNode fixture) {
        DeLong test =
                DeLong.test(flags(fixture.get("truth")), numbers(fixture.get("first")), numbers(fixture.get("second")));
        return Map.of("z", test.z(), "p", test.pValue());
    }

    private static Map<String, OptionalDouble> mannWhitney(JsonNode fixture) {
        MannWhitney test = MannWhitney.test(numbers(fixture.get("first")), numbers(fixture.get("second")));
        return Map.of("u", test.u(), "p", test.pValue());
    }

    private static Map<String, OptionalDouble> multiClass(JsonNode fixture) {
        MultiClassConfusion counts = MultiClassConfusion.of(
                FOUR,
                fixture.get("truth").valueStream().map(JsonNode::asText).toList(),
                fixture.get("calls").valueStream().map(JsonNode::asText).toList());
        return Map.of(
                "accuracy", counts.accuracy(),
                "balancedAccuracy", counts.balancedAccuracy().mean(),
                "count01", OptionalDouble.of((double) counts.count("0", "1")),
                "plainKappa", counts.kappa(),
                "linearKappa", counts.linearKappa(),
                "quadraticKappa", counts.quadraticKappa());
    }

    private static Map<String, OptionalDouble> multiLabel(List<Grades> truth, List<Grades> calls) {
        MultiLabelMatch match = MultiLabelMatch.of(truth, calls);
        MacroMean f1 = MacroMean.over(
                FOUR,
                label -> Comparison.of(truth.get(FOUR.indexOf(label)), calls.get(FOUR.indexOf(label)))
                        .confusion()
                        .f1());
        return Map.of("exactMatch", match.exactMatch(), "atMostOneWrong", match.atMostOneWrong(), "macroF1", f1.mean());
    }

    private static Map<String, OptionalDouble> ratings(Ratings ratings) {
        return Map.of(
                "fleiss", ratings.fleissKappa(),
                "ac1", ratings.gwetAc1(),
                "nominal", ratings.krippendorffAlpha(Ratings.Scale.NOMINAL),
                "ordinal", ratings.krippendorffAlpha(Ratings.Scale.ORDINAL),
                "interval", ratings.krippendorffAlpha(Ratings.Scale.INTERVAL));
    }

    private static List<Grades> grades(JsonNode rows) {
        return Arrays.stream(JSON.convertValue(rows, boolean[][].class))
                .map(Grades::of)
                .toList();
    }

    private static boolean[] flags(JsonNode array) {
        return JSON.convertValue(array, boolean[].class);
    }

    private static double[] numbers(JsonNode array) {
        return JSON.convertValue(array, double[].class);
    }
}
