package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.grading.Biomarker;
import org.octgrader.scan.BScan;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Browser;
import org.octgrader.testing.Pictures;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput;

@Tag("slow")
class ReportBrowserTest {
    private static final String IS_TINTED = """
            const canvas = document.getElementById("scan");
            const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
            return canvas.width === 512 ? pixels.some((red, i) => i % 4 === 0 && red - pixels[i + 2] > 50) : null;
            """;

    @TempDir
    Path folder;

    @Test
    void theViewerFollowsKeysWheelAndClicksAndNamesStayText() throws IOException {
        Path eye = folder.resolve("<img src=x onerror=alert(1)>");
        List<BScan> scans = SyntheticRetina.of(1, Biomarker.SRF).volume(19).bScans();
        for (int i = 0; i < scans.size(); i++) {
            Pictures.save(
                    i == 0 ? Pictures.draw(512, 496, (x, y) -> 9) : scans.get(i).image(), eye.resolve(i + ".png"));
        }
        assertThat(Run.oct("grade", eye, "--report", folder).status()).isZero();

        try (Browser browser = Browser.start()) {
            browser.open(folder.resolve(eye.getFileName() + ".html").toUri());
            assertThat(browser.find("#image").getText()).isEqualTo(eye.toString());
            assertThat(browser.find("#stage").getText()).contains("atrophy not assessed");
            assertThat(browser.find("#provenance").getText()).contains("model-labelled", "no real volume");

            browser.press(Keys.HOME);
            browser.awaitText("#calls", "Ungradable");
            browser.press(Keys.ARROW_RIGHT);
            browser.awaitText("#position", "B-scan 1 ");
            new Actions(browser.driver())
                    .scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(browser.find("#scan")), 0, 50)
                    .perform();
            browser.awaitText("#position", "B-scan 2 ");

            browser.find("#map tr:nth-child(2) span:nth-child(10)").click();
            browser.awaitText("button[aria-pressed=true]", "subretinal fluid");
            browser.await(
                    "an overlay", () -> Boolean.TRUE.equals(browser.driver().executeScript(IS_TINTED)));
            browser.screenshot("report");
            browser.find("button[aria-pressed=true]").click();
            browser.await(
                    "no overlay", () -> Boolean.FALSE.equals(browser.driver().executeScript(IS_TINTED)));
            browser.press("o");
            browser.awaitText("button[aria-pressed=true]", "subretinal fluid");
            assertThat(browser.errors()).isEmpty();
        }
    }
}
