package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.octgrader.grading.Biomarker;
import org.octgrader.io.LabelTables;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Browser;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;

/** The grading tool in real Chromium, from the command to a trained model. */
class AnnotateBrowserTest extends AnnotatePages {
    private static final Map<Biomarker, String> KEYS = Map.of(
            Biomarker.SRF, "1", Biomarker.IRF, "", Biomarker.IRC, "3", Biomarker.DRUSEN, "5", Biomarker.HEALTHY, "h");
    private static final List<SyntheticRetina> EYES = List.of(
            SyntheticRetina.of(1, Biomarker.SRF, Biomarker.DRUSEN),
            SyntheticRetina.of(2, Biomarker.IRC),
            SyntheticRetina.of(3, Biomarker.SRF),
            SyntheticRetina.of(4));
    private static final int B_SCANS = 3;
    private static final int TASKS = EYES.size() * (B_SCANS + 1);

    @Test
    void twoGradersGradeByKeyboardAcrossAKilledServerAndTheExportTrainsAModel() throws Exception {
        for (int eye = 0; eye < EYES.size(); eye++) {
            write(EYES.get(eye).volume(B_SCANS), scans.resolve("Surname " + eye));
        }
        try (Browser second = Browser.start();
                AnnotateProcess killed = AnnotateProcess.start(scans, 0, "--graders-per-scan", "2", "--extents")) {
            browser.open(killed.link());
            second.open(addGrader("Second"));
            browser.open(addGrader("First"));
            for (int done = 0; done < 6; done++) {
                gradeAsDrawn(browser, done);
                gradeAsDrawn(second, done);
            }
            awaitReady(browser, 6);
            awaitReady(second, 6);
            assertThat(browser.errors()).isEmpty();

            killed.kill();
            String where = browser.find("#where").getText();
            gradeAsDrawn(browser, 6);
            browser.awaitText("#alert", "Not saved");
            browser.screenshot("not-saved");
            assertThat(browser.find("#where").getText()).isEqualTo(where);

            try (AnnotateProcess restarted =
                    AnnotateProcess.start(scans, killed.link().getPort())) {
                second.driver().navigate().refresh();
                gradeAsDrawn(second, 6);
                awaitReady(second, 7);
                browser.press(Keys.ENTER);
                browser.awaitText("#saved", "Saved");
                for (int done = 7; done < TASKS; done++) {
                    gradeAsDrawn(browser, done);
                    gradeAsDrawn(second, done);
                }
                browser.find("#finished");
                second.find("#finished");
                browser.screenshot("finished");

                browser.open(restarted.link());
                browser.awaitText("#totals", "32 of 32 grades");
                browser.awaitText("#agreement", "SRF");
                browser.find("#export").sendKeys(Keys.ENTER);
                browser.awaitText("#exported", "32 rows");
                browser.driver().manage().window().setSize(new Dimension(1440, 2100));
                browser.screenshot("coordinator");
            }
        }
        assertExportHoldsWhatWasDrawn();
        assertAgreementAndTrainingReadTheExport();
    }

    private void assertExportHoldsWhatWasDrawn() throws IOException {
        assertThat(LabelTables.readExtents(scans.resolve("oct-annotate/extents.csv")))
                .map(row -> row.key().image().substring(10) + " " + row.label())
                .containsExactly("1 SRF", "1 DRUSEN", "2 IRF", "2 IRC", "3 SRF");
        Path table = scans.resolve("oct-annotate/grades.csv");
        assertThat(Files.readString(table)).doesNotContain("Surname");
        assertThat(LabelTables.read(table).rows())
                .hasSize(2 * TASKS)
                .filteredOn(row -> row.key().bScan().isPresent())
                .allSatisfy(row -> {
                    int eye = Integer.parseInt(row.key().image().replace(".scans/", "")) - 1;
                    assertThat(Biomarker.ALL.stream()
                                    .filter(label -> row.values().get(label.name()) == 1))
                            .containsExactlyInAnyOrderElementsOf(
                                    EYES.get(eye).drawnIn(row.key().bScan().getAsInt(), B_SCANS));
                    assertThat(table.resolveSibling(row.key().image()).resolve("0.png"))
                            .hasSameBinaryContentAs(scans.resolve("Surname " + eye + "/0.png"));
                    assertThat(Double.parseDouble(row.notes().get("seconds"))).isPositive();
                });
    }

    private void assertAgreementAndTrainingReadTheExport() throws IOException {
        Path json = temporary.resolve("agreement.json");
        Path bundle = temporary.resolve("model");
        assertDone(Run.oct("agreement", scans.resolve("oct-annotate/grades.csv"), "--json", json));
        assertThat(new ObjectMapper()
                        .readTree(json.toFile())
                        .at("/graders/First/SRF/kappa_leave_out")
                        .asDouble())
                .isEqualTo(1);
        assertDone(Run.oct(
                "train",
                "biomarkers",
                scans.resolve("oct-annotate/training.csv"),
                "--extents",
                scans.resolve("oct-annotate/extents.csv"),
                "--out",
                bundle,
                "--start",
                "random",
                "--size",
                96,
                48,
                "--epochs",
                1,
                "--folds",
                2));
        Path grades = temporary.resolve("model.csv");
        assertDone(Run.oct("grade", scans.resolve("Surname 0"), "--bundle", bundle, "--csv", grades));
        assertThat(Files.readAllLines(grades)).hasSize(1 + B_SCANS);
        assertDone(Run.oct("grade", scans.resolve("oct-annotate/.scans/0001"), "--csv", grades));
        assertDone(Run.oct("evaluate", grades, scans.resolve("oct-annotate/reference.csv")));

        try (AnnotateProcess assisted = AnnotateProcess.start(
                scans, 0, "--suggest", "--bundle", bundle.toString(), "--graders-per-scan", "3")) {
            browser.open(assisted.link());
            browser.open(addGrader("Third"));
            // Four patients are too few for the model to claim anything.
            browser.awaitText("#suggestion", "assesses nothing");
        }
    }

    @Test
    void anotherSiteCannotPostAGradeWhileAGraderIsSignedIn() throws Exception {
        write(EYES.get(0).volume(1), scans.resolve("eye"));
        HttpServer otherSite = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        otherSite.createContext("/", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        otherSite.start();
        try {
            serve(options -> options);
            URI link = signIn("First");
            String post = """
                    const [api, token, done] = arguments;
                    const body = JSON.stringify({ answer: { labels: ["SRF"], extents: [] }, milliseconds: 1, revision: 0, tab: "a" });
                    Promise.allSettled([
                      fetch(api + "grades/1", { method: "PUT", body, credentials: "include" }),
                      fetch(api + "grades/1", { method: "POST", body, credentials: "include", mode: "no-cors" }),
                      fetch(api + "grades/1", { method: "PUT", body, headers: { Authorization: "Bearer " + token } }),
                    ]).then(() => done());""";
            String api = link.resolve("/api/grader/").toString();

            browser.open(URI.create("http://127.0.0.1:" + otherSite.getAddress().getPort()));
            browser.driver().executeAsyncScript(post, api, link.getFragment());
            browser.open(link);
            awaitReady(browser, 0);
            assertThat(browser.errors()).anyMatch(error -> error.contains("CORS"));

            // From the tool's own page the same script does save, so it was the origin that stopped it.
            browser.driver().executeAsyncScript(post, api, link.getFragment());
            browser.open(link);
            browser.awaitText("#count", "1 graded");
        } finally {
            otherSite.stop(0);
        }
    }

    private static void gradeAsDrawn(Browser grader, int done) {
        awaitReady(grader, done);
        Matcher where = Pattern.compile("Scan (\\d+) · B-scan (\\d+)")
                .matcher(grader.find("#where").getText());
        boolean bScan = where.find();
        String keys = bScan
                ? EYES
                        .get(Integer.parseInt(where.group(1)) - 1)
                        .drawnIn(Integer.parseInt(where.group(2)) - 1, B_SCANS)
                        .stream()
                        .map(KEYS::get)
                        .collect(Collectors.joining())
                : "15";
        for (String key : keys.split("", keys.length())) {
            grader.press(key);
            if (bScan && !key.equals("h")) {
                drag(grader, 0.3, 0.7);
            }
        }
        grader.press(Keys.ENTER);
    }

    private static void assertDone(Run run) {
        assertThat(run.status()).as(run.err()).isZero();
    }
}
