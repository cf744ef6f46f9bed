package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.io.ScanReport;
import org.octgrader.measure.Measurer;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.BrowserFixture;
import org.octgrader.testing.Gradings;
import org.octgrader.testing.Stagings;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class MeasuredReportBrowserTest extends BrowserFixture {
    @Test
    void showsBoundariesAndFiguresAndAClickOnAMapGoesToItsBScan(@TempDir Path folder) throws IOException {
        OctVolume volume = SyntheticRetina.of(1, Biomarker.DRUSEN).volume(13, 256, 248);
        BScanGrade drusen = Gradings.showing(0.9, Biomarker.DRUSEN);
        VolumeBiomarkers biomarkers = Gradings.volume(13, 3, drusen);
        Grading grading =
                new Grading(0, biomarkers, Stagings.of(Stagings.LETTERS.charAt(0)), List.of(), Gradings.PROVENANCE);
        Path page = folder.resolve("report.html");
        try (Writer out = Files.newBufferedWriter(page)) {
            ScanReport.write(
                    new GradedScan("drawn", grading), volume, Measurer.create().measure(volume, grading), out);
        }
        browser.open(page.toUri());

        assertThat(browser.findAll("#viewer .boundary")).hasSize(3);
        assertThat(text("#measurements")).contains("Drusen volume", "mm³", "the eye is unknown");

        // The map is 6.9 mm high, and B-scan 10 lies 2 mm above its middle.
        WebElement map = browser.find(".en-face figure svg");
        browser.driver().executeScript("arguments[0].scrollIntoView({block: 'center'})", map);
        new Actions(browser.driver())
                .moveToElement(map, 0, (int) (-2 / 6.9 * map.getSize().getHeight()))
                .click()
                .perform();
        browser.awaitText("#viewer", "B-scan 10 of");
        assertThat(browser.findAll(".en-face .shown").get(0).getDomAttribute("transform"))
                .isEqualTo("translate(0 10.5)");

        useATablet();
        assertNothingScrollsSideways();
    }
}
