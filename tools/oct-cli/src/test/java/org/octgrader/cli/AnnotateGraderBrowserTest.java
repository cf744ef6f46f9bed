package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.io.LabelTables;
import org.octgrader.io.OctImages;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.SharedFiles;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput;

/** A grader's page: nothing that they do in the ordinary way may lose or change a grade. */
class AnnotateGraderBrowserTest extends AnnotatePages {
    private URI gradeVolume(int bScans) throws IOException {
        write(small(1, bScans), scans.resolve("eye"));
        serve(options -> options);
        return signIn("A");
    }

    @Test
    void anOldTabCatchesUpAndOverwritesNothing() throws Exception {
        // As with two computers, no real change of focus tells a page to look again.
        Map<String, Object> deaf =
                browser.driver().executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", """
                for (const name of ["focus", "visibilitychange"]) {
                  addEventListener(name, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
                }"""));
        URI link = gradeVolume(8);
        browser.driver().executeCdpCommand("Page.removeScriptToEvaluateOnNewDocument", deaf);
        String old = browser.driver().getWindowHandle();
        String second = browser.driver().switchTo().newWindow(WindowType.TAB).getWindowHandle();
        browser.open(link);
        grade(0, "4", "4", "4", "4");

        browser.driver().switchTo().window(old);
        browser.press("7", Keys.ENTER);
        browser.awaitText("#hint", "Not saved. You have graded this in another tab");
        awaitShown("B-scan 5 of");
        assertThat(chosenAfter()).isEmpty();

        browser.driver().switchTo().window(second);
        grade(4, "6");
        browser.driver().switchTo().window(old);
        browser.press("u");
        browser.awaitText("#saved", "Caught up");
        awaitShown("B-scan 6 of");

        browser.driver().switchTo().window(second);
        grade(5, "9");
        browser.driver().close();
        browser.driver().switchTo().window(old);
        script("dispatchEvent(new Event('focus'))");
        awaitShown("B-scan 7 of");
        assertThat(exported("grades.csv")).containsExactly("HF", "HF", "HF", "HF", "RPD", "ORA");
    }

    @Test
    void goingBackAndLostAnswersChangeOnlyWhatIsCorrected() throws Exception {
        gradeVolume(6);
        grade(0, "4", "6", "7");
        awaitShown("B-scan 4 of");
        browser.awaitText("#left", "4 left");
        holdRequest("PUT");
        browser.press("h", Keys.ENTER);
        loseAnswer();
        browser.awaitText("#alert", "Not saved, as far as this page can tell");
        browser.press("9", Keys.ENTER);
        awaitShown("B-scan 5 of");

        holdRequest("POST");
        browser.press("8u");
        loseAnswer();
        browser.awaitText("#alert", "No grade has changed");
        browser.press("uuu");
        awaitShown("B-scan 2 of");
        assertThat(chosenAfter()).containsExactly("RPD");
        browser.press("h", Keys.ENTER);
        awaitShown("B-scan 3 of");
        browser.press(Keys.ENTER);
        awaitShown("B-scan 4 of");
        browser.press(Keys.ENTER);
        awaitShown("B-scan 5 of");
        assertThat(chosenAfter()).as("marked before going back").containsExactly("GA");
        browser.press("uu");
        awaitShown("B-scan 3 of");
        assertThat(exported("grades.csv")).containsExactly("HF", "HEALTHY", "ERM", "ORA");
    }

    @Test
    void onlyTheVolumeInWhichASuggestionWasShownStaysAssistedAndItIsTagged() throws Exception {
        for (int seed = 0; seed < 3; seed++) {
            write(small(seed, 1), scans.resolve("eye " + seed));
        }
        serve(options -> options.assistance(suggesting(Map.of(Biomarker.SRF, Finding.of(0.9, 0.5)))));
        URI link = signIn("A");
        browser.awaitText("#suggestion", "SRF");

        serve(options -> options);
        browser.open(link);
        browser.find("#assisted");
        grade(0, "1");
        assertThat(browser.findAll("#assisted[hidden]")).hasSize(1);
        grade(1, "h", "h");
        assertThat(exported("grades.csv")).containsExactly("HEALTHY", "HEALTHY");
    }

    @Test
    void theKeysChooseLookAroundAndWaitForASave() throws Exception {
        write(small(1, 6), scans.resolve("eye"));
        serve(options -> options.assistance(
                suggesting(Map.of(Biomarker.SRF, Finding.of(0.93, 0.5), Biomarker.ERM, Finding.of(0.04, 0.5)))));
        signIn("A");
        browser.press(Keys.ENTER);
        browser.awaitText("#hint", "Mark what you see");
        assertThat(chosenAfter("3", "0")).containsExactly("IRF", "IRC", "FPED");
        assertThat(chosenAfter("2")).containsExactly("FPED");
        assertThat(chosenAfter("x")).containsExactly("UNGRADABLE");
        assertThat(chosenAfter("h", "8", "7")).containsExactly("ERM", "GA");
        assertThat(chosenAfter("m")).as("the model does not assess GA").containsExactly("SRF", "GA");

        // A Czech "+" twice, a French "-", and then a French "'", which is on the 4.
        for (String key : List.of("+ Digit1", "+ Digit1", "- Digit6", "' Digit4")) {
            script(
                    "const [key, code] = arguments[0].split(' '); dispatchEvent(new KeyboardEvent('keydown', { key, code }))",
                    key);
        }
        assertThat(chosenAfter()).containsExactly("SRF", "HF", "GA");
        browser.press("v");
        browser.awaitText("#main", "zoom 125% · contrast 110%");

        holdRequest("PUT");
        browser.press(Keys.ENTER, "5", Keys.ENTER, "6", Keys.ENTER, "7");
        answerRequest();
        // The second was on the screen as a neighbour when its keys were pressed. The third was not.
        browser.awaitText("#hint", "you pressed Enter before this was on the screen");
        assertThat(chosenAfter()).containsExactly("RPD");
        browser.press(Keys.ARROW_RIGHT);
        browser.awaitText("#main", "B-scan 4 · only looking: Esc goes back");
        browser.press(Keys.ENTER);
        browser.awaitText("#hint", "you were looking at a neighbour");
        grade(2, "");

        awaitShown("B-scan 4 of");
        browser.find("#undo").sendKeys(Keys.ENTER);
        awaitShown("B-scan 3 of");
        browser.press("4", Keys.ENTER);
        awaitShown("B-scan 4 of");
        browser.find("#undo").click();
        awaitShown("B-scan 3 of");
        browser.press("9", Keys.ENTER);
        awaitShown("B-scan 4 of");
        assertThat(exported("training.csv")).containsExactly("SRF HF GA", "DRUSEN", "HF RPD ORA");
    }

    @Test
    void aVolumeIsGradedOnlyWhenAllOfItWasSeenAndAsItsBScansWereMarked() throws Exception {
        write(small(2, 1), scans.resolve("lone"));
        write(small(1, 6), scans.resolve("eye"));
        serve(options -> options);
        browser.open(server.coordinatorLink());
        browser.find("[aria-label='Take out scan 2']").click();
        browser.find("[aria-label='Put back scan 2']");
        signIn("Early");
        grade(0, "h", "h", "h");
        browser.open(server.coordinatorLink());
        browser.find("#graders td:last-child button:last-child").click();
        browser.driver().switchTo().alert().accept();
        browser.awaitText("#graders", "Revoked");

        signIn("Late");
        grade(0, "5", "h", "h");
        awaitShown("all 6 B-scans");
        browser.press("h", Keys.ENTER);
        browser.awaitText("#hint", "you have not seen 2 B-scans");
        browser.awaitText("#main", "B-scan 2");
        browser.find("#work[aria-busy=false]");
        browser.press(Keys.ARROW_RIGHT, Keys.ENTER);
        browser.awaitText("#hint", "You marked DRUSEN on B-scan 4");
        assertThat(chosenAfter("3", "5")).containsExactly("DRUSEN");
        browser.screenshot("volume");

        String grader = browser.driver().getWindowHandle();
        browser.driver().switchTo().newWindow(WindowType.TAB);
        browser.open(server.coordinatorLink());
        browser.find("[aria-label='Put back scan 2']").click();
        browser.find("[aria-label='Take out scan 2']");
        browser.driver().close();
        browser.driver().switchTo().window(grader);

        // A double-click whose second click comes after the next scan is on the screen, and lands on one of its labels.
        Rectangle save = browser.find("#save").getRect();
        browser.find("#save").click();
        awaitShown("Scan 2");
        script("document.getElementById('RPD').dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 2 }))");
        assertThat(chosenAfter()).isEmpty();
        assertThat(browser.find("#save").getRect()).isEqualTo(save);
    }

    @Test
    void aDragPlacesALesionStartingFromTheModelsAtAnyZoom() throws Exception {
        OctImages.writeTiff(
                SyntheticRetina.of(1, Biomarker.SRF, Biomarker.IRC).volume(1, 512, 256), scans.resolve("eye.tif"));
        Finding fluid = Finding.of(0.9, 0.5).withExtents(List.of(new Extent(0.25, 0.5)));
        serve(options -> options.extents(true)
                .label("SHRM", "Bright matter under the retina")
                .assistance(suggesting(Map.of(Biomarker.SRF, fluid))));
        signIn("A");
        browser.press("m");
        browser.awaitText("#extents", "25–50%");
        drag(browser, 0.5, 0.7);
        browser.awaitText("#extents", "25–70%");

        browser.press("f", Keys.ENTER);
        browser.awaitText("#hint", "say where SHRM lies");
        // Zooming about a point keeps it on the same column, here that at three quarters.
        new Actions(browser.driver())
                .scrollFromOrigin(
                        WheelInput.ScrollOrigin.fromElement(picture(browser), offset(browser, 0.75), 0), 0, -496)
                .perform();
        browser.awaitText("#main", "zoom 200%");
        drag(browser, 0.75, 0.95);
        browser.awaitText("#extents", "75–85%");
        browser.screenshot("extents");
        grade(0, "");

        exported("training.csv");
        assertThat(LabelTables.readExtents(scans.resolve("oct-annotate/extents.csv")))
                .map(row -> row.label() + " " + row.extent())
                .containsExactly("SRF 0.25 to 0.70", "SHRM 0.75 to 0.85");
    }

    @Test
    void fingersPinchAndTheScaleBarAndDefinitionsCanBeRead() throws Exception {
        // A vendor file, as a picture has no spacing and so no scale bar.
        Files.copy(SharedFiles.require("formats/samples").resolve("line.vol"), scans.resolve("line.vol"));
        serve(options -> options);
        signIn("A");
        browser.driver()
                .executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", true, "maxTouchPoints", 2));
        try {
            touch("touchStart", 400, 500);
            touch("touchMove", 350, 550);
            touch("touchEnd");
            browser.awaitText("#main", "zoom 200%");
            assertThat(browser.findAll("#tools button, #labels button, #save"))
                    .allMatch(button -> Math.min(
                                    button.getRect().getWidth(),
                                    button.getRect().getHeight())
                            >= 44);
            browser.press("i");
            // The bar's own canvas is not inverted, and has white on a dark ground.
            assertThat(script("""
                    const bar = document.querySelector("#main .overlay");
                    const at = (x, up) => bar.getContext("2d").getImageData(x, bar.height - up, 1, 1).data.join();
                    return [getComputedStyle(bar).filter, at(12, 11), at(6, 11)];""")).isEqualTo(List.of("none", "255,255,255,255", "0,0,0,204"));
            browser.screenshot("touch");
        } finally {
            browser.driver().executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", false));
        }
        browser.press("?");
        browser.awaitText("#help", "ellipsoid zone");
        script("document.getElementById('help').scrollTop = 5000");
        browser.press(Keys.ESCAPE, "?");
        assertThat(browser.find("#help").getDomProperty("scrollTop")).isEqualTo("0");
        assertThat(browser.findAll("#help img")).hasSameSizeAs(browser.findAll("#help article"));
        browser.await(
                "the examples", () -> script("return [...document.images].every((image) => image.naturalWidth > 0)"));
        browser.screenshot("definitions");
    }

    private static void touch(String type, Integer... columns) {
        List<Map<String, Integer>> points =
                Stream.of(columns).map(x -> Map.of("x", x, "y", 400)).toList();
        browser.driver().executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points));
    }
}
