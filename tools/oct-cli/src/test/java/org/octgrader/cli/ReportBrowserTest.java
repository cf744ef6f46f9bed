package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.grading.LabelRule;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.io.ScanReport;
import org.octgrader.quality.Ungradable;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.staging.Coverage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.StageRules;
import org.octgrader.staging.VolumeFinding;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.BrowserFixture;
import org.octgrader.testing.Gradings;
import org.octgrader.testing.Pictures;
import org.octgrader.testing.Printout;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.interactions.WheelInput;

class ReportBrowserTest extends BrowserFixture {
    /** Sends wheel events to the picture all at once, and returns how many of them were kept from the page. */
    private static final String FLICK = """
            const events = Array.from({ length: 20 }, () => new WheelEvent("wheel", { deltaY: arguments[0], cancelable: true }));
            return events.filter((event) => !document.querySelector(".stage").dispatchEvent(event)).length;
            """;

    @TempDir
    Path folder;

    @Test
    void theCommandWritesAReportInWhichNamesStayText() throws IOException {
        Path eye = folder.resolve("<img src=x onerror=alert(1)>");
        List<BScan> scans = SyntheticRetina.of(1, Biomarker.SRF).volume(19).bScans();
        for (int i = 0; i < scans.size(); i++) {
            Pictures.save(
                    i == 0 ? Pictures.draw(512, 496, (x, y) -> 9) : scans.get(i).image(), eye.resolve(i + ".png"));
        }
        assertThat(Run.oct("grade", eye, "--report", folder).status()).isZero();

        browser.open(folder.resolve(eye.getFileName() + ".html").toUri());
        assertThat(text("#image")).isEqualTo(eye.toString());
        assertThat(text("#explanation")).contains("18 of 19 B-scans graded", "subretinal fluid");
        assertThat(text("#provenance")).contains("model-labelled");
        assertThat(text(".scale-bar")).isEqualTo("scale unknown");
        assertThat(browser.findAll(".heat")).hasSize(1);
    }

    @Test
    void aLoneBScanIsHeadedByWhatWasFound() throws IOException {
        open(List.of(Gradings.showing(1, Biomarker.IRC)), Map.of());
        assertThat(text("h1")).isEqualTo("Found: intraretinal cysts");
        assertThat(text("#verdict")).contains("no volume stage").doesNotContain("not assessed", "ndeterminate");
    }

    @Test
    void anUngradableVolumeGivesEveryReasonWithTheCommonestFirst() throws IOException {
        List<BScanGrade> grades = new ArrayList<>(Collections.nCopies(20, refused(Ungradable.UPSIDE_DOWN)));
        grades.set(0, refused(Ungradable.LOW_SIGNAL));
        open(grades, Map.of());
        assertThat(text("#verdict")).containsSubsequence("0 of 20 B-scans graded", "upside down (19)", "blank", "(1)");
    }

    @Test
    void saysWhatWasGradedByWhichThresholdsAndWhyTheRestWasNot() throws IOException {
        openWetEye(49);
        assertThat(text("#explanation")).contains("48 of 49 B-scans graded", "blink (1)");
        assertThat(text("#findings")).contains("Threshold", "0.98 0.50 0.96 0.80", "not assessed: the model");
        assertThat(text("#map .why")).contains("Not assessed: too few patients had it");
        assertThat(text("#map")).contains("0.37", "Not assessed: the model does not look for it");
        assertThat(browser.find("#map .ungradable").getCssValue("background"))
                .isNotEqualTo(browser.find("#map .unassessed").getCssValue("background"));
        assertThat(text("#reading")).contains("Margin", "bundle", "stager");
        assertThat(text(".caption")).contains("B-scan 24 ", "subretinal fluid present");
        browser.screenshot("report");
    }

    @Test
    void theOverlayIsTheOneThatWasChosenAndStaysOffOnceTurnedOff() throws IOException {
        openWetEye(49);
        cell("ERM", 24).click();
        assertThat(text(".caption")).contains("B-scan 24 ", "epiretinal membrane not found");
        assertThat(browser.findAll(".heat")).isEmpty();

        cell("SRF", 26).click();
        assertThat(text(".caption")).contains("subretinal fluid present", "where the model looked");
        browser.press(Keys.ARROW_RIGHT);
        assertThat(text(".caption")).contains("B-scan 27 ", "subretinal fluid not found");
        assertThat(browser.findAll(".heat")).as("the foci's map").isEmpty();

        browser.find("input[name='Heat map']").click();
        cell("HF", 27).click();
        browser.press(Keys.ARROW_LEFT);
        assertThat(text(".caption")).contains("B-scan 26 ", "foci present");
        assertThat(browser.findAll(".heat")).isEmpty();

        browser.find("input[name='Heat map']").click();
        WebElement foci = browser.find("#calls [aria-pressed=true]");
        foci.sendKeys(Keys.ENTER);
        assertThat(browser.driver().switchTo().activeElement()).isEqualTo(foci);
        browser.press(Keys.ARROW_LEFT);
        assertThat(browser.findAll(".heat")).isEmpty();
        browser.press("o");
        assertThat(browser.findAll(".heat")).hasSize(1);
    }

    @Test
    void anExtentLiesUnderItsColumns() throws IOException {
        openWetEye(19);
        Rectangle picture = browser.find(".picture").getRect();
        Rectangle extent = browser.find(".extent .edges").getRect();
        assertThat(extent.x).isCloseTo(picture.x + picture.width / 4, within(3));
        assertThat(extent.width).isCloseTo(picture.width / 4, within(3));
    }

    @Test
    void listsALabelOfAGroupsOwn() throws IOException {
        Map<Label, Finding> own = Map.of(Label.of("SHRM"), Finding.of(0.8, 0.5));
        open(List.of(BScanGrade.of(own, Optional.empty(), OptionalDouble.empty())), Map.of());
        assertThat(text("h1")).isEqualTo("Found: SHRM");
        assertThat(cell("SHRM", 0).getText()).isEqualTo("0.80 present");
    }

    @Test
    void stepsByButtonsAndSliderAndKeepsTheViewInItsLink() throws IOException {
        openWetEye(49);
        browser.find(".next").click();
        browser.press(Keys.ENTER);
        assertThat(text(".caption")).contains("B-scan 26 ");
        browser.find(".previous").click();
        browser.find("input[type=range]").sendKeys(Keys.HOME);
        assertThat(text(".caption")).contains("B-scan 0 ", "ungradable", "blink");
        browser.press(Keys.ARROW_RIGHT);
        assertThat(text(".caption")).contains("B-scan 1 ");

        cell("HF", 27).click();
        browser.await("the link", () -> browser.driver().getCurrentUrl().endsWith("#bscan=27&show=HF"));
        browser.open(URI.create(browser.driver().getCurrentUrl()));
        assertThat(text(".caption")).contains("B-scan 27 ", "foci present");
    }

    @Test
    void showsTheTrueShapeWithAScaleBarThatFollowsTheZoom() throws IOException {
        openWetEye(19);
        Dimension whole = browser.find(".picture").getSize();
        assertThat((double) whole.width / whole.height).isCloseTo(3, within(0.03));
        assertThat(browser.find(".scale-bar i").getSize().width).isCloseTo(whole.width / 30, within(1));

        browser.find(".zoom-in").click();
        browser.find(".stretch").click();
        Dimension zoomed = browser.find(".picture").getSize();
        Dimension bar = browser.find(".scale-bar i").getSize();
        assertThat(zoomed.height).isGreaterThan(2 * whole.height);
        assertThat(bar.width).isCloseTo(zoomed.width / 30, within(1));
        assertThat(bar.height).isCloseTo(zoomed.height / 10, within(1));
    }

    @Test
    void theWheelScrollsThePageUntilThePictureIsChosenAndAFlickIsOneStep() throws IOException {
        openWetEye(49);
        new Actions(browser.driver())
                .scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(browser.find(".stage")), 0, 100)
                .perform();
        browser.await("scrolling", () -> (Boolean) browser.driver().executeScript("return scrollY > 0"));
        assertThat(text(".caption")).contains("B-scan 24 ");

        browser.find(".stage").click();
        assertThat(browser.driver().executeScript(FLICK, 30)).isEqualTo(20L);
        assertThat(text(".caption")).contains("B-scan 25 ");
        browser.press(Keys.END);
        assertThat(browser.driver().executeScript(FLICK, 30)).isEqualTo(0L);
    }

    @Test
    void aTabletSwipesAndHasCellsThatAFingerCanHit() throws IOException {
        useATablet();
        openWetEye(145);
        assertThat(cell("SRF", 72).getSize().width).isGreaterThanOrEqualTo(24);
        assertNothingScrollsSideways();

        Rectangle stage = browser.find(".stage").getRect();
        PointerInput finger = new PointerInput(PointerInput.Kind.TOUCH, "finger");
        PointerInput.Origin screen = PointerInput.Origin.viewport();
        browser.driver()
                .perform(List.of(new Sequence(finger, 0)
                        .addAction(finger.createPointerMove(Duration.ZERO, screen, 400, stage.y + 100))
                        .addAction(finger.createPointerDown(0))
                        .addAction(finger.createPointerMove(Duration.ofMillis(100), screen, 340, stage.y + 100))
                        .addAction(finger.createPointerUp(0))));
        browser.awaitText(".caption", "B-scan 73 ");
        browser.screenshot("report-tablet");
    }

    @Test
    void printsTheMapInItsColours() throws IOException {
        openWetEye(145);
        Printout paper = browser.print("report");
        assertThat(paper.text()).contains("Neovascular", "144 of 145 B-scans graded", "200 \u00b5m", "140");
        int nearlyCertain = 0x1b437b;
        assertThat(paper.pixelsOf(nearlyCertain, 1)).isGreaterThan(2000);
    }

    /** Opens a volume with a blink, fluid and drusen on the five central B-scans, and foci on one more. */
    private void openWetEye(int bScans) throws IOException {
        BScanGrade wet = located(Gradings.showing(0.98, Biomarker.SRF, Biomarker.DRUSEN, Biomarker.HF));
        List<BScanGrade> grades =
                new ArrayList<>(Gradings.volume(bScans, 5, wet).bScans());
        grades.set(0, Gradings.BLINK);
        grades.set(bScans / 2 + 3, located(Gradings.showing(0.9, Biomarker.HF)));
        open(grades, Gradings.findings(StageFinding.MNV, StageFinding.DRUSEN));
    }

    /** Opens the report of these grades, on drawn B-scans of 6 by 2 mm. */
    private void open(List<BScanGrade> grades, Map<StageFinding, VolumeFinding> findings) throws IOException {
        VolumeBiomarkers biomarkers = new VolumeBiomarkers(
                grades,
                List.of(
                        new LabelRule(Biomarker.SRF, 0.37, Optional.empty()),
                        new LabelRule(Biomarker.RPD, 0.5, Optional.of("too few patients had it"))));
        Grading grading = new Grading(
                0,
                biomarkers,
                new StageRules(biomarkers, findings, Coverage.of(biomarkers), List.of(), false)
                        .stage(List.of(), "none"),
                List.of(),
                Gradings.PROVENANCE);
        GreyImage drawn = SyntheticRetina.of(1, Biomarker.SRF)
                .volume(1, 200, 200)
                .bScans()
                .get(0)
                .image();
        OctVolume volume = OctVolume.of(
                Collections.nCopies(grades.size(), BScan.of(drawn, Spacing.ofMillimetres(0.03, 0.01, 0.1))));
        Path page = folder.resolve("report.html");
        try (Writer out = Files.newBufferedWriter(page)) {
            ScanReport.write(new GradedScan("drawn", grading), volume, out);
        }
        browser.open(page.toUri());
    }

    /** Gives each present finding a map, and the second quarter of the width as its extent. */
    private static BScanGrade located(BScanGrade grade) {
        Map<Biomarker, Finding> findings = new EnumMap<>(grade.findings());
        findings.replaceAll((label, finding) -> finding.isPresent()
                ? finding.withExtents(List.of(new Extent(0.25, 0.5)))
                        .withMap(() -> Pictures.draw(200, 200, (x, y) -> x / 50 == 1 && y / 50 == 2 ? 255 : 0))
                : finding);
        return new BScanGrade(findings, Optional.empty(), grade.qualityIndex());
    }

    private static BScanGrade refused(Ungradable why) {
        return new BScanGrade(Map.of(), Optional.of(why), OptionalDouble.empty());
    }

    private WebElement cell(String label, int bScan) {
        return browser.find("#map [data-label=" + label + "] .cells > :nth-child(" + (bScan + 1) + ")");
    }
}
