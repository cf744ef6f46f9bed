package org.octgrader.grading;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KermanyTreeTest {
    @ParameterizedTest
    @CsvSource({
        "IRF DRUSEN, CNV, CNV",
        "IRC RPD, CNV, CNV",
        "SRF FPED, CNV, CNV",
        "FPED, CNV, DRUSEN",
        "SRF, CNV, DME",
        "SRF IRF, DME, DME",
        "IRC HF HEALTHY, DME, DME",
        "RPD, DRUSEN, DRUSEN",
        "GA ORA ERM HF, NONE, NONE"
    })
    void classifies(String present, KermanyClass amended, KermanyClass published) {
        Set<Biomarker> set =
                Set.of(present.split(" ")).stream().map(Biomarker::valueOf).collect(Collectors.toSet());
        assertThat(KermanyTree.AMENDED.classify(set)).isEqualTo(amended);
        assertThat(KermanyTree.PUBLISHED.classify(set)).isEqualTo(published);
    }

    /** Five labels are ignored (32 ways). Of the rest, 7 of 8 ways have fluid and 7 of 8 have deposits. */
    @Test
    void dividesAll2048LabelSetsAsCountingSays() {
        assertThat(counts(KermanyTree.PUBLISHED))
                .isEqualTo(Map.of(
                        KermanyClass.CNV,
                        49 * 32L,
                        KermanyClass.DME,
                        7 * 32L,
                        KermanyClass.DRUSEN,
                        7 * 32L,
                        KermanyClass.NONE,
                        32L));
        assertThat(counts(KermanyTree.AMENDED))
                .isEqualTo(Map.of(
                        KermanyClass.CNV,
                        54 * 32L,
                        KermanyClass.DME,
                        6 * 32L,
                        KermanyClass.DRUSEN,
                        3 * 32L,
                        KermanyClass.NONE,
                        32L));
    }

    private static Map<KermanyClass, Long> counts(KermanyTree tree) {
        return IntStream.range(0, 2048)
                .mapToObj(bits -> {
                    Set<Biomarker> set = EnumSet.allOf(Biomarker.class);
                    set.removeIf(biomarker -> (bits >> Biomarker.ALL.indexOf(biomarker) & 1) == 0);
                    return tree.classify(set);
                })
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }
}
