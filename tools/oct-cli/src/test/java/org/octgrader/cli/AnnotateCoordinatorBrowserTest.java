package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.support.ui.Select;

/** The coordinator's and the adjudicator's pages: what they say is true, and what they show as saved is saved. */
class AnnotateCoordinatorBrowserTest extends AnnotatePages {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @Test
    void disputesCountInTheAgreementAndAreSettledIntoTheReference() throws Exception {
        write(small(1, 4), scans.resolve("eye"));
        serve(options -> options.gradersPerScan(3));
        signIn("A");
        grade(0, "4", "4", "4", "h", "h");
        signIn("B");
        grade(0, "4", "6", "4");
        signIn("C");
        grade(0, "4", "7", "h");
        browser.open(server.coordinatorLink());
        // No label wins on the second B-scan, and the fourth has one grade.
        assertThat(browser.awaitText("#agreement", "3 B-scans with two grades or more; the graders differ on 2"))
                .doesNotContain("1.00");
        browser.awaitText("#disputes", "Open, with no majority: 1. Following the majority: 1.");
        assertThat(browser.findAll("#too-few[hidden]")).hasSize(1);

        new Select(browser.find("#grader-role")).selectByVisibleText("Senior grader");
        browser.open(addGrader("Senior"));
        awaitShown("B-scan 2 of");
        assertThat(browser.find("#answers").getText()).containsSubsequence("A", "HF", "B", "RPD", "C", "ERM");
        assertThat(chosenAfter("m", "m", "7")).containsExactly("RPD", "ERM");
        browser.screenshot("adjudication");
        browser.press(Keys.ENTER);
        awaitShown("B-scan 3 of");
        browser.press("h", Keys.ENTER);
        browser.find("#settled");
        browser.press("u");
        awaitShown("B-scan 3 of");
        assertThat(chosenAfter()).containsExactly("HEALTHY");
        browser.find("#withdraw").click();
        browser.awaitText("#count", "1 of 2 disputes final");

        assertThat(exported("reference.csv")).containsExactly("HF", "RPD ERM", "HF");
        browser.open(URI.create(browser.find("#adjudicate").getDomProperty("href")));
        awaitShown("B-scan 3 of");
    }

    @Test
    void patientsAndNamesShowAsTheyAreStoredAndADownloadHasThem() throws Exception {
        for (int seed = 0; seed < 27; seed++) {
            Pictures.save(
                    SyntheticRetina.of(seed).volume(1, 32, 24).bScans().get(0).image(),
                    scans.resolve("visit " + (100 + seed) + ".png"));
        }
        serve(options -> options);
        signIn("A");
        String scan = browser.find("#where").getText().replaceAll("Scan (\\d+) .*", "$1");
        grade(0, "h");
        exported("grades.csv");

        holdRequest("PUT");
        type(patient("1"), "71");
        dropRequest();
        browser.awaitText("#scans", "Not saved");
        assertThat(patient("1").getDomProperty("value")).isEqualTo("1");

        holdRequest("PUT");
        type(patient("2"), "72");
        patient("3").sendKeys(Keys.chord(Keys.CONTROL, "a"), "7");
        answerRequest();
        browser.awaitText("#scans tbody tr:nth-child(2)", "set here");
        browser.press("3", Keys.TAB);
        browser.awaitText("#scans tbody tr:nth-child(3)", "set here");
        assertThat(patient("3").getDomProperty("value")).isEqualTo("73");

        browser.find("#next-page").click();
        browser.awaitText("#page", "27 scans, page 2 of 2");
        assertThat(browser.findAll("#scans tbody tr")).hasSize(2);
        browser.await(
                "a thumbnail",
                () -> script(
                        "return document.querySelector('#scans canvas').getContext('2d').getImageData(9, 9, 1, 1).data[3] > 0"));
        browser.find("#search").sendKeys("VISIT " + (99 + Integer.parseInt(scan)));
        browser.awaitText("#page", "1 scan, page 1 of 1");
        type(patient(scan), "500");
        type(browser.find("[aria-label='The name of grader 1']"), "Renamed");
        browser.find("input[aria-label='The link of Renamed']");

        Path downloads = Files.createDirectory(temporary.resolve("downloads"));
        browser.driver()
                .executeCdpCommand(
                        "Browser.setDownloadBehavior",
                        Map.of("behavior", "allow", "downloadPath", downloads.toString()));
        browser.find("button[name='grades.csv']").click();
        browser.await(
                "the download", () -> downloads.resolve("grades.csv").toFile().length() > 0);
        assertThat(Files.readString(downloads.resolve("grades.csv"))).contains(",P500,Renamed,");
    }

    private static WebElement patient(String scan) {
        return browser.find("[aria-label='The patient of scan " + scan + "']");
    }

    private static void type(WebElement field, String text) {
        field.sendKeys(Keys.chord(Keys.CONTROL, "a"), text, Keys.TAB);
    }

    @Test
    void anUploadAddsOnlyWhatIsConfirmedAndNamesStayText() throws Exception {
        Path visit = write(small(1, 3), temporary.resolve(MARKUP));
        Files.write(visit.resolve(".DS_Store"), new byte[9]);
        Files.writeString(scans.resolve("damaged " + MARKUP + ".png"), "no picture");
        serve(options -> options.maxUploadMegabytes(1).gradersPerScan(2));
        browser.open(server.coordinatorLink());
        browser.awaitText("#problems", MARKUP);
        browser.find("#files")
                .sendKeys(Files.write(temporary.resolve("large.e2e"), new byte[2 << 20])
                        .toString());
        browser.awaitText("#uploaded", "Nothing was added. large.e2e is larger than 1 MB");

        String leavingWarns = "return !dispatchEvent(new Event('beforeunload', { cancelable: true }))";
        assertThat(script(leavingWarns)).isEqualTo(false);
        browser.find("#folder").sendKeys(visit.toString());
        assertThat(browser.awaitText("#readings", "one volume (3 B-scans), of one patient"))
                .contains("3 lone B-scans, of 3 patients");
        assertThat(script(leavingWarns)).isEqualTo(true);
        assertThat(scans.resolve("uploads")).doesNotExist();
        browser.screenshot("upload");
        browser.find("#readings input").click();
        browser.find("#review .primary").click();
        browser.awaitText("#uploaded", "Added one volume");
        assertThat(browser.find("#scans").getText()).contains(MARKUP).doesNotContain("uploads/");

        Path lone = write(small(2, 1), temporary.resolve("lone")).resolve("0.png");
        browser.find("#files").sendKeys(lone.toString());
        browser.find("#review .primary").click();
        browser.awaitText("#uploaded", "Added 1 lone B-scan");
        browser.find("#files").sendKeys(lone.toString());
        browser.awaitText("#uploaded", "Nothing was added. The folder has these scans already.");

        browser.find("[aria-label='Take out scan 1']").click();
        browser.awaitText("#totals", "Taken out: 1 scan");
        for (String key : List.of("1", "4")) {
            signIn("=" + key + MARKUP);
            browser.awaitText("#name", MARKUP);
            grade(0, key);
            browser.find("#finished");
        }
        browser.open(server.coordinatorLink());
        browser.awaitText("#agreement", "=1" + MARKUP);
        assertThat(browser.findAll("img")).isEmpty();
        browser.open(URI.create(browser.find("#adjudicate").getDomProperty("href")));
        browser.awaitText("#answers", "=1" + MARKUP);
        assertThat(browser.findAll("main img")).isEmpty();

        browser.open(server.coordinatorLink().resolve("/"));
        browser.find("#signed-out");
    }
}
