package org.octgrader.inference;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.FloatRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Graph;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Framing;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;

class FindingsTest {
    private static final Label SHRM = Label.of("shrm");
    private static final Region STORED = new Region(0, 0, 8, 2);

    @Test
    void anExtentEndsWhereTheColumnsCrossTheThreshold() {
        assertThat(finding(STORED, 4, -4, 4, -4, 4).extents())
                .contains(List.of(new Extent(0.25, 0.5), new Extent(0.75, 1)));
    }

    @Test
    void extentsAndMapsLieInTheStoredPicture() {
        Finding found = finding(new Region(4, 0, 4, 2), 9, 9, 9, -9, -9);

        assertThat(found.extents()).contains(List.of(new Extent(0.5, 0.75)));
        GreyImage map = found.map().orElseThrow().draw();
        assertThat(List.of(map.get(0, 1), map.get(4, 0), map.get(4, 1), map.get(7, 1)))
                .containsExactly(0, 0, 255, 0);
    }

    @Test
    void anAbsentLesionHasNoPlaceAndNoMap() {
        Finding absent = finding(STORED, -3, -3, -3, -9, -9);

        assertThat(absent.extents()).contains(List.of());
        assertThat(absent.map()).isEmpty();
    }

    @Property(tries = 200, seed = "1")
    void aLesionThatIsPresentHasOrderedExtents(
            @ForAll @Size(min = 1, max = 30) List<@FloatRange(min = -12, max = 12) Float> logits) {
        float[] columns = new float[logits.size()];
        IntStream.range(0, columns.length).forEach(i -> columns[i] = logits.get(i));

        List<Extent> extents = finding(STORED, 2, columns).extents().orElseThrow();

        assertThat(extents).isNotEmpty();
        assertThat(extents.stream()
                        .flatMap(extent -> Stream.of(extent.from(), extent.to()))
                        .toList())
                .isSorted();
    }

    /** The evidence always lies in the lower of two rows. */
    private static Finding finding(Region region, float logit, float... columns) {
        ModelInput input = new ModelInput(8, 8, null, Framing.WHOLE, Filter.NEAREST, List.of(0.0), List.of(1.0));
        BiomarkerModel model = new BiomarkerModel(
                input,
                null,
                List.of(new Graph("a", null)),
                List.of(),
                List.of(BiomarkerModel.Output.of(SHRM, 0.5)),
                "",
                null);
        float[] cells = new float[2 * columns.length];
        Arrays.fill(cells, columns.length, cells.length, 20);
        Prediction prediction = new Prediction(
                List.of(new float[] {logit}),
                new Values(columns, new long[] {1, columns.length}),
                new Values(cells, new long[] {1, 2, columns.length}));
        return new Findings(model, STORED, region, picture -> picture)
                .of(prediction)
                .get(SHRM);
    }
}
