package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.annotate.AnnotationServer;
import org.octgrader.annotate.Assistance;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.io.LabelTables;
import org.octgrader.labels.LabelTable;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Browser;
import org.octgrader.testing.Pictures;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** A folder of drawn scans, a server on it, and one Chromium for all the tests of a class. Screenshots go to target/screenshots. */
@Tag("slow")
abstract class AnnotatePages {
    static Browser browser;

    @TempDir
    Path temporary;

    Path scans;
    AnnotationServer server;

    @BeforeAll
    static void startBrowser() {
        browser = Browser.start();
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }

    @BeforeEach
    void makeFolder() throws IOException {
        scans = Files.createDirectory(temporary.resolve("scans"));
    }

    @AfterEach
    void stopServer() throws IOException {
        browser.open(URI.create("about:blank"));
        List<String> errors = browser.errors();
        if (server != null) {
            server.close();
        }
        // Tests provoke failed requests, but never an exception in a page or a breach of its content policy.
        assertThat(errors).allMatch(error -> error.contains("Failed to load resource"));
    }

    /** Starts the server, or starts it again on the same port. */
    void serve(UnaryOperator<AnnotationServer.Builder> options) throws IOException {
        int port = server == null ? 0 : server.coordinatorLink().getPort();
        if (server != null) {
            server.close();
        }
        server = options.apply(AnnotationServer.on(scans).port(port)).start();
    }

    static Assistance suggesting(Map<Label, Finding> findings) {
        BScanGrade grade = BScanGrade.of(findings, Optional.empty(), OptionalDouble.empty());
        return new Assistance(scan -> grade, "test", true, false);
    }

    /** Adds a grader on the coordinator's page, which must be open, and returns their link. */
    static URI addGrader(String name) {
        browser.find("#grader-name").sendKeys(name, Keys.ENTER);
        return URI.create(
                browser.find("input[aria-label='The link of " + name + "']").getDomProperty("value"));
    }

    /** Adds a grader, and opens their page. */
    URI signIn(String name) {
        browser.open(server.coordinatorLink());
        URI link = addGrader(name);
        browser.open(link);
        awaitReady(browser, 0);
        return link;
    }

    static void awaitReady(Browser grader, int done) {
        grader.await(done + " graded", () -> grader.find("#count").getText().equals(done + " graded"));
        grader.find("#work[aria-busy=false]");
    }

    static void awaitShown(String where) {
        browser.awaitText("#where", where);
        browser.find("#work[aria-busy=false]");
    }

    /** Grades one task after another, each by its keys. */
    static void grade(int doneBefore, String... keys) {
        for (int task = 0; task < keys.length; task++) {
            awaitReady(browser, doneBefore + task);
            browser.press(keys[task], Keys.ENTER);
        }
        browser.awaitText("#count", doneBefore + keys.length + " graded");
    }

    static List<String> chosenAfter(CharSequence... keys) {
        Arrays.stream(keys).forEach(browser::press);
        return browser.findAll("#labels [aria-pressed=true]").stream()
                .map(button -> button.getDomAttribute("id"))
                .toList();
    }

    static WebElement picture(Browser grader) {
        return grader.find("#main canvas");
    }

    /** Returns the pixels from the middle of the picture's frame to a share of its width. */
    static int offset(Browser grader, double share) {
        return (int) Math.round((share - 0.5) * picture(grader).getRect().getWidth());
    }

    static void drag(Browser grader, double from, double to) {
        new Actions(grader.driver(), Duration.ZERO)
                .moveToElement(picture(grader), offset(grader, from), 0)
                .clickAndHold()
                .moveToElement(picture(grader), offset(grader, to), 0)
                .release()
                .perform();
    }

    static Object script(String code, Object... arguments) {
        return browser.driver().executeScript(code, arguments);
    }

    /** Makes the page's next request with this method wait until {@link #answerRequest} or {@link #loseAnswer}. */
    static void holdRequest(String method) {
        script("""
                const real = window.fetch;
                window.held = new Promise((hand) => {
                  window.fetch = (url, options) => {
                    if (options.method !== arguments[0]) return real(url, options);
                    window.fetch = real;
                    return new Promise((resolve, reject) => hand({ send: () => real(url, options), resolve, reject }));
                  };
                });""", method);
    }

    static void answerRequest() {
        script("window.held.then((held) => held.resolve(held.send()))");
    }

    /** Lets the request reach the server, and its answer never come. */
    static void loseAnswer() {
        script("window.held.then((held) => held.send().then(held.reject))");
    }

    static void dropRequest() {
        script("window.held.then((held) => held.reject())");
    }

    /** Exports from the coordinator's page, and returns what each row of a table marks. */
    List<String> exported(String table) {
        browser.open(server.coordinatorLink());
        browser.find("#export").click();
        browser.awaitText("#exported", table);
        LabelTable read = LabelTables.read(scans.resolve("oct-annotate").resolve(table));
        return read.rows().stream()
                .map(row -> read.labels().stream()
                        .filter(label -> row.value(label).orElse(0) == 1)
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    static Path write(OctVolume volume, Path folder) {
        for (int i = 0; i < volume.bScans().size(); i++) {
            Pictures.save(volume.bScans().get(i).image(), folder.resolve(i + ".png"));
        }
        return folder;
    }

    static OctVolume small(int seed, int bScans) {
        return SyntheticRetina.of(seed, Biomarker.DRUSEN).volume(bScans, 128, 96);
    }
}
