package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.cohort.report.CohortReport;
import org.octgrader.cohort.report.CohortSource;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.cohort.scan.Placement;
import org.octgrader.cohort.scan.Screening;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.staging.Stage;
import org.octgrader.staging.Staging;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.BrowserFixture;
import org.octgrader.testing.Gradings;
import org.octgrader.testing.Printout;
import org.octgrader.testing.Stagings;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;

class CohortBrowserTest extends BrowserFixture {
    private static final int B_SCANS = 9;
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private final List<CohortScan> scans = new ArrayList<>();
    private Path results;

    @BeforeAll
    void writeACohort(@TempDir Path folder) throws IOException {
        addEye(0, "EEWW", "2020-01-01", "2020-06-01", "2020-06-02", "2020-06-02");
        addEye(1, "EG", "2016-01-01", "2020-01-01");
        addEye(2, "NU", "2016-01-01", "2020-01-01");
        addEye(3, "L", "2021-01-01");
        for (int patient = 4; patient < 16; patient++) {
            addEye(patient, "w", "2018-01-01");
        }
        addEye(16, "N", "1900-01-01");
        results = folder;
        CohortReport.write(
                new MadeUp(), new CohortReport.Settings(Gradings.PROVENANCE, Screening.DEFAULT, 12, true, 0), results);
    }

    @BeforeEach
    void open() {
        browser.open(results.resolve("index.html").toUri());
    }

    @Test
    void anEyesRowSaysWhatItsLastVisitShowed() throws IOException {
        assertThat(text("#counts .GEOGRAPHIC_ATROPHY")).isEqualTo("geographic atrophy 1 1 1 1");
        browser.screenshot("cohort");
        assertThat(eyeOf(1).getText()).contains("geographic atrophy between 2016-01-01 and 2020-01-01: established");
        assertThat(eyeOf(2).getText()).contains("indeterminate; last visit ungradable; last normal on 2016-01-01");
        assertThat(eyeOf(3).getText()).contains("fluid seen").doesNotContain("not assessed");
        assertThat(text("#doubts")).contains("Found: intraretinal cysts", "no volume stage");
    }

    @Test
    void allEyesShareOneAxisOnWhichNoVisitHidesAnother() {
        List<Rectangle> wet = dots(0);
        assertThat(dots(1).get(1).x).as("1 January 2020 in two eyes").isEqualTo(wet.get(0).x);
        for (int i = 1; i < wet.size(); i++) {
            Rectangle dot = wet.get(i);
            assertThat(wet.subList(0, i))
                    .allMatch(
                            other -> Math.abs(other.x - dot.x) >= dot.width || Math.abs(other.y - dot.y) >= dot.height);
        }
    }

    @Test
    void anEyeAVisitAndAReviewRowEachLeadToTheScansReport() {
        eyeOf(1);
        browser.find(".eye b a").click();
        browser.awaitText("h1", "geographic atrophy");
        assertThat(text("#image")).contains(name('P', 1), "2020-01-01");
        assertThat(text(".caption")).contains("B-scan 6 ", "geographic atrophy present");

        browser.find("header nav a").click();
        eyeOf(2);
        browser.find(".plot a circle").click();
        browser.awaitText("h1", "normal");
        assertThat(text(".stage")).contains("No pictures were kept", "--pictured-scans");

        open();
        browser.find("#conversions figcaption a").click();
        browser.awaitText("h1", "early/intermediate");
        assertThat(text(".caption")).contains("B-scan 6 ", "subretinal fluid not found");
        assertThat(browser.findAll(".picture image")).hasSize(1);
    }

    @Test
    void aThumbnailEnlargesAndOneStepComparesItWithTheSamePlaceBefore() throws IOException {
        WebElement thumbnail = browser.find("#conversions .looks + .looks button");
        thumbnail.click();
        assertThat(text("#enlarged .caption")).contains("2020-06-02, B-scan 6: subretinal fluid present");
        assertThat(browser.find("#enlarged .stage").getSize().width).isGreaterThan(2 * thumbnail.getSize().width);
        browser.screenshot("cohort-enlarged");
        browser.press(Keys.ARROW_LEFT);
        assertThat(text("#enlarged .caption")).contains("Before, 2020-06-01, B-scan 6: same place");
        browser.press(Keys.ESCAPE);
        assertThat(browser.driver().switchTo().activeElement()).isEqualTo(thumbnail);
    }

    @Test
    void searchFindsAScanInNoTimelineAndAFailureByItsManifestRow() {
        search(scans.get(scans.size() - 1).image());
        assertThat(text("main")).contains("before there was OCT").doesNotContain("Timeline of each eye");
        search("row 111");
        assertThat(text("#failures")).contains("manifest row 111", MARKUP).doesNotContain("row 110");
    }

    @Test
    void theKeyFileTurnsPseudonymsIntoNamesThatCanBeSought(@TempDir Path folder) throws IOException {
        assertThat(text("#pseudonyms")).contains("are pseudonyms", ".key.csv");
        Path key =
                Files.writeString(folder.resolve("out.key.csv"), "pseudonym,value\n" + name('P', 3) + ",\"7, <b>\"\n");
        browser.find("#key").sendKeys(key.toString());
        browser.awaitText("#key-status", "Real names are shown");
        search("7, <b>");
        assertThat(text(".eye")).contains("7, <b>, right eye", "fluid seen");
    }

    @Test
    void pagingKeepsTheFocusAndATabletNeedsNoSidewaysScrolling() throws IOException {
        useATablet();
        WebElement next = browser.find("#timelines .pager button + button");
        next.sendKeys(Keys.ENTER);
        assertThat(text("#timelines .pager")).contains("11 to 16 of 16");
        assertThat(browser.driver().switchTo().activeElement()).isEqualTo(next);
        assertNothingScrollsSideways();
        browser.screenshot("cohort-tablet");
    }

    @Test
    void printsEveryRowOfEveryListInColour() throws IOException {
        Printout paper = browser.print("cohort");
        String printed = paper.text().replace(" ", "");
        assertThat(printed)
                .contains(IntStream.range(0, 17)
                        .mapToObj(patient -> name('P', patient))
                        .toList())
                .contains(scans.stream()
                        .filter(scan -> scan.grading().staging().stage() == Stage.NEOVASCULAR)
                        .skip(2)
                        .map(CohortScan::image)
                        .toList())
                .contains("manifestrow111");
        int neovascular = 0xc62828;
        assertThat(paper.pixelsOf(neovascular, 1))
                .as("its bar among the counts")
                .isGreaterThan(1000);
    }

    private void search(String sought) {
        browser.find("#search").sendKeys(Keys.chord(Keys.CONTROL, "a"), sought);
    }

    private WebElement eyeOf(int patient) {
        search(name('P', patient));
        return browser.find(".eye");
    }

    private List<Rectangle> dots(int patient) {
        eyeOf(patient);
        return browser.findAll(".eye circle").stream().map(WebElement::getRect).toList();
    }

    /** A history has a letter of {@link Stagings} for each scan, or L for a lone B-scan with cysts. */
    private void addEye(int patient, String history, String... dates) {
        for (int visit = 0; visit < dates.length; visit++) {
            Subject subject = new Subject(
                    Optional.of(name('P', patient)),
                    Optional.empty(),
                    Optional.of(Laterality.OD),
                    Optional.of(LocalDate.parse(dates[visit])));
            GradedScan result = new GradedScan(name('F', scans.size()), grading(history.charAt(visit)));
            scans.add(new CohortScan(result, Placement.of(subject)));
        }
    }

    private static Grading grading(char letter) {
        List<BScanGrade> grades =
                new ArrayList<>(Collections.nCopies(B_SCANS, letter == 'U' ? Gradings.BLINK : Gradings.HEALTHY));
        switch (letter) {
            case 'E' -> grades.set(1, Gradings.showing(1, Biomarker.DRUSEN));
            case 'G' -> grades.set(6, Gradings.showing(1, Biomarker.GA));
            case 'W', 'w' -> grades.set(6, Gradings.showing(1, Biomarker.SRF));
            case 'L' -> grades = List.of(Gradings.showing(1, Biomarker.IRC));
            default -> {}
        }
        Staging staging = letter == 'L'
                ? new Staging(Stage.INDETERMINATE, false, "alone", Collections.emptyMap(), List.of(), "no evidence")
                : Stagings.of(letter);
        return new Grading(0, new VolumeBiomarkers(grades), staging, List.of(), Gradings.PROVENANCE);
    }

    private static String name(char kind, int number) {
        return String.format(Locale.ROOT, "%c-%020x", kind, number);
    }

    private final class MadeUp implements CohortSource {
        private final OctVolume drawn = SyntheticRetina.of(1, Biomarker.SRF).volume(B_SCANS, 256, 256);

        @Override
        public void forEachScan(Visitor<CohortScan> visitor) throws IOException {
            for (CohortScan scan : scans) {
                visitor.visit(scan);
            }
        }

        @Override
        public List<Label> labels() {
            return List.of();
        }

        @Override
        public void forEachFailure(Visitor<Failure> visitor) throws IOException {
            for (int row = 100; row < 112; row++) {
                visitor.visit(new Failure(
                        name('F', row), OptionalInt.empty(), "is " + MARKUP, "Mend it", OptionalInt.of(row)));
            }
        }

        @Override
        public Original original(CohortScan scan) {
            int bScans = scan.grading().biomarkers().bScans().size();
            return new Original(
                    scan.image(), () -> Optional.of(OctVolume.of(drawn.bScans().subList(0, bScans))));
        }
    }
}
