package org.octgrader.io.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.octgrader.io.OctFiles;
import org.octgrader.io.ScanReport;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.testing.Gradings;
import org.octgrader.testing.Pictures;

class ReportPageTest {
    // They are grey, since white ones would be taken for writing and blacked out anywhere.
    private static final BScan STRIPES = BScan.of(Pictures.draw(384, 384, (x, y) -> x % 4 < 2 ? 120 : 60));

    @Test
    void eachPictureIsWrittenBeforeTheNextIsMade() throws IOException {
        StringBuilder page = new StringBuilder();
        List<Integer> writtenBefore = new ArrayList<>();
        new ReportPage(new GradedScan("scan", Gradings.withFluid()), List.of())
                .writeWhole(
                        IntStream.range(0, 50).mapToObj(index -> {
                            writtenBefore.add(page.length());
                            return Frames.of(STRIPES, "picture");
                        }),
                        page);
        assertThat(writtenBefore).hasSize(50).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void neitherARefusedPictureNorTheSurroundingsOfABScanCanBeRead() throws IOException {
        Grading whole = Gradings.withFluid();
        Grading cut = new Grading(
                0,
                whole.biomarkers(),
                whole.staging(),
                List.of(),
                whole.provenance(),
                Optional.of(new Region(0, 0, 384, 192)));
        StringBuilder page = new StringBuilder();
        ScanReport.write(new GradedScan("export", cut), OctVolume.of(Collections.nCopies(5, STRIPES)), page);

        List<GreyImage> pictures = Pattern.compile("jpeg;base64,([^\"]+)")
                .matcher(page)
                .results()
                .map(found -> OctFiles.read(Base64.getDecoder().decode(found.group(1)), "shown"))
                .map(shown -> shown.bScans().get(0).image())
                .toList();
        assertThat(pictures.get(0).width()).as("the refused one").isEqualTo(48);
        assertThat(pictures.get(1).get(100, 100)).isBetween(100, 140);
        assertThat(pictures.get(1).get(100, 300)).isLessThan(10);
    }
}
