package org.octgrader.train.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.octgrader.bundle.Make;
import org.octgrader.grading.Extent;
import org.octgrader.labels.ExtentRow;
import org.octgrader.labels.ImageKey;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.synthetic.SyntheticRetina;

class AugmentationTest {
    private static final List<String> NAMES = List.of("GA", "FPED", "ERM", "HEALTHY");
    private static final ImageKey KEY = new ImageKey("eye", OptionalInt.empty(), OptionalInt.empty());

    @Test
    void aCropsLabelsAreThoseOfTheColumnsThatItShows() {
        List<Sample> samples = samples(List.of(1f, 1f, 0f, 0f));

        assertThat(samples).allSatisfy(sample -> {
            assertThat(sample.labels()[0] == 1).isEqualTo(shows(sample, 0));
            assertThat(sample.labels()[1] == 1).isEqualTo(shows(sample, 1));
            assertThat(sample.labels()[3] == 1).isEqualTo(!shows(sample, 0) && !shows(sample, 1));
        });
        assertThat(samples)
                .as("atrophy without the PED beside it")
                .anyMatch(sample -> shows(sample, 0) && !shows(sample, 1));
    }

    @Test
    void aLesionWithNoPlaceIsUnknownInACrop() {
        List<Sample> samples = samples(List.of(1f, 1f, 1f, 0f));

        assertThat(samples).map(sample -> String.valueOf(sample.labels()[2])).containsOnly("1.0", "NaN");
        assertThat(samples).noneMatch(sample -> sample.labels()[3] == 1);
    }

    @Test
    void aViewersExportIsCutToItsBScanAndItsExtentsFollow() {
        BScan bare = SyntheticRetina.of(1).bScan();
        GreyImage padded = new Region(512, 0, 512, 496).putBack(bare.image(), 1024, 496);
        ExportCut cut = ExportCut.of(OctVolume.of(List.of(BScan.of(padded))));

        assertThat(cut.of(BScan.of(padded)).image()).isEqualTo(bare.image());
        assertThat(cut.of(List.of(new ExtentRow(2, KEY, "GA", new Extent(0.25, 0.75), 1))))
                .map(ExtentRow::extent)
                .containsExactly(new Extent(0, 0.5));
    }

    private static List<Sample> samples(List<Float> labels) {
        List<ExtentRow> extents = List.of(
                new ExtentRow(2, KEY, "GA", new Extent(0.25, 0.5), 1),
                new ExtentRow(3, KEY, "FPED", new Extent(0.5, 0.75), 1));
        Example example = new Example(
                KEY,
                SyntheticRetina.of(1).bScan(),
                labels,
                Places.of(NAMES, labels, extents),
                0,
                0,
                null,
                Make.UNKNOWN);
        Augmentation augmentation = new Augmentation(NAMES);
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(() -> augmentation.draw(example, random))
                .limit(40)
                .toList();
    }

    private static boolean shows(Sample sample, int label) {
        return IntStream.range(0, sample.scan().width()).anyMatch(x -> sample.columns()[label][x] == 1);
    }
}
