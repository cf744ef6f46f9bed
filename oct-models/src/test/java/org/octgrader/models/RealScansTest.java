package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.KermanyClass;
import org.octgrader.grading.KermanyTree;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.io.LabelTables;
import org.octgrader.io.OctFiles;
import org.octgrader.labels.LabelRow;
import org.octgrader.quality.BScanFinder;
import org.octgrader.quality.Guard;
import org.octgrader.quality.PictureChecks;
import org.octgrader.quality.RetinaBand;
import org.octgrader.quality.Ungradable;
import org.octgrader.scan.OctVolume;
import org.octgrader.testing.SharedFiles;

/** The ensemble was trained on these B-scans, so this guards the path from file to call and measures no accuracy. */
class RealScansTest {
    private final Path table = SharedFiles.require("data/kermany/labels.csv");
    private final List<LabelRow> rows = LabelTables.read(table).rows();

    @Test
    void bothPrecisionsGiveRealBScansTheirClass() {
        List<LabelRow> sample =
                IntStream.range(0, 100).mapToObj(i -> rows.get(i * 11)).toList();
        for (Precision precision : List.of(Precision.INT8, Precision.FLOAT)) {
            try (OctGrader grader = OctGrader.builder().precision(precision).build()) {
                Predicate<LabelRow> right = row -> {
                    String truth = row.notes().get("class").replace("NORMAL", "NONE");
                    BScanGrade grade =
                            grader.grade(read(row)).biomarkers().bScans().get(0);
                    return grade.kermanyClass(KermanyTree.AMENDED).equals(Optional.of(KermanyClass.valueOf(truth)));
                };
                assertThat(sample.parallelStream().filter(right).count()).isGreaterThanOrEqualTo(90);
            }
        }
    }

    @Test
    void theGuardPassesHealthyAndDiseasedBScansAlikeAndNoneHasABlemish() {
        Map<Boolean, List<Boolean>> passed = rows.parallelStream()
                .collect(Collectors.partitioningBy(
                        row -> "NORMAL".equals(row.notes().get("class")),
                        Collectors.mapping(row -> passes(read(row)), Collectors.toList())));
        passed.values()
                .forEach(group -> assertThat(Collections.frequency(group, true) * 1000L)
                        .isGreaterThanOrEqualTo(group.size() * 995L));
    }

    private static boolean passes(OctVolume picture) {
        RetinaBand band = RetinaBand.locate(
                BScanFinder.find(picture).cut(picture.bScans().get(0).image()));
        PictureChecks checks = new PictureChecks(picture);
        checks.add(0, band);
        assertThat(checks.blemishes()).isEmpty();
        return Guard.check(picture, band).isEmpty();
    }

    @Test
    void aDevicesOwnLineIsGradedAndItsDiscCircleIsNot() {
        try (OctGrader grader = OctGrader.create()) {
            assertThat(sample(grader, "line.vol").finding(Biomarker.HEALTHY).probability())
                    .isPresent();
            assertThat(sample(grader, "cut-down.fda").isGradable()).isTrue();
            assertThat(sample(grader, "circle.vol").ungradable()).hasValue(Ungradable.DISC_CIRCLE);
        }
    }

    @Test
    void aDiscCircleIsAlsoKnownAsABarePicture() {
        for (String name : List.of("circle.vol", "circle-2.vol")) {
            OctVolume bare = OctVolume.of(OctFiles.read(SharedFiles.require("formats/samples/" + name))
                    .bScans());
            assertThat(Guard.check(bare, RetinaBand.locate(bare.bScans().get(0).image())))
                    .hasValue(Ungradable.DISC_CIRCLE);
        }
    }

    private static BScanGrade sample(OctGrader grader, String name) {
        return grader.grade(OctFiles.read(SharedFiles.require("formats/samples/" + name)))
                .biomarkers()
                .bScans()
                .get(0);
    }

    private OctVolume read(LabelRow row) {
        return OctFiles.read(table.resolveSibling(row.key().image()));
    }
}
