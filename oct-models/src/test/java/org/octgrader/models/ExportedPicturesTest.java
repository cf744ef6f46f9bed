package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.Results;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.scan.Vendor;
import org.octgrader.staging.VolumeFinding;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Exports;
import org.octgrader.testing.Pictures;

/** Pictures and folders as people make them, through the whole grader. */
class ExportedPicturesTest {
    private static final OctGrader GRADER = OctGrader.create();
    private static final GreyImage WET =
            SyntheticRetina.of(4, Biomarker.SRF).bScan().image();
    private static final List<BScan> HEALTHY = SyntheticRetina.of(1).volume(25).bScans();

    @AfterAll
    static void close() {
        GRADER.close();
    }

    @Test
    void anExportOrAPaddedPictureHasTheProbabilitiesOfItsBareBScan() {
        double bare = fluid(GRADER.grade(BScan.of(WET))).probability().orElseThrow();
        for (GreyImage picture :
                List.of(Exports.ofAViewer(WET), Exports.padded(WET, 0, 250, 0), Exports.padded(WET, 200, 0, 255))) {
            Grading result = GRADER.grade(BScan.of(picture));
            assertThat(fluid(result).probability()).hasValue(bare);
            assertThat(result.notices()).extracting(Notice::code).contains(NoticeCode.SURROUNDINGS_LEFT_OUT);
        }
    }

    @Test
    void theResultSaysWhereTheBScanLayAndItsMapStaysThere() {
        Grading result = GRADER.grade(BScan.of(Exports.ofAViewer(WET)));
        Region region = new Region(496, 0, 512, 496);
        assertThat(Results.fromJson(Results.toJson(new GradedScan("export", result)))
                        .grading()
                        .region())
                .hasValue(region);
        GreyImage bareMap =
                fluid(GRADER.grade(BScan.of(WET))).map().orElseThrow().draw();
        assertThat(fluid(result).map().orElseThrow().draw()).isEqualTo(region.putBack(bareMap, 1008, 596));
    }

    @Test
    void aFolderThatIsNotOneWholeRasterHasNothingConfidentAndSaysWhy() {
        assertThat(grade(HEALTHY).staging().coverage().orElseThrow().isSufficient())
                .isTrue();
        List<BScan> blinked = new ArrayList<>(HEALTHY);
        blinked.set(12, BScan.of(Pictures.draw(512, 496, (x, y) -> 0)));
        assertDoubted(blinked, NoticeCode.COVERAGE_GAP);
        assertDoubted(Collections.nCopies(19, HEALTHY.get(12)), NoticeCode.REPEATED_BSCANS);
        assertDoubted(
                Stream.concat(HEALTHY.stream().limit(10), HEALTHY.stream().skip(15))
                        .toList(),
                NoticeCode.NO_FOVEA);
    }

    private static void assertDoubted(List<BScan> scans, NoticeCode cause) {
        Grading result = grade(scans);
        assertThat(result.staging().confident()).isFalse();
        assertThat(result.staging().findings().values()).isNotEmpty().noneMatch(VolumeFinding::isConfident);
        assertThat(result.staging().doubts()).extracting(Notice::code).contains(cause);
        assertThat(result.notices()).extracting(Notice::code).contains(cause);
    }

    private static Grading grade(List<BScan> scans) {
        return GRADER.grade(OctVolume.builder(scans).vendor(Vendor.HEIDELBERG).build());
    }

    private static Finding fluid(Grading result) {
        return result.biomarkers().bScans().get(0).finding(Biomarker.SRF);
    }
}
