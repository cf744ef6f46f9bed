package org.octgrader.testing;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.print.PageSize;
import org.openqa.selenium.print.PrintOptions;
import org.openqa.selenium.support.ui.WebDriverWait;

/** A headless Chromium with an empty profile, driven as a user would. Not thread-safe; the caller closes it. */
public final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ChromeDriver driver;

    private Browser(ChromeDriver driver) {
        this.driver = driver;
    }

    /** Starts the chromium and chromedriver on PATH. Without them the test is skipped, or fails when CI=true. */
    public static Browser start() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1440,900",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
        // Chromium refuses to run its sandbox as root.
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        return new Browser(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options));
    }

    static File onPath(String program) {
        Optional<File> found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
        SharedFiles.skipUnless(found.isPresent(), "needs " + program + " on PATH");
        return found.orElseThrow();
    }

    /** Returns Selenium's driver, for what this class does not cover. */
    public ChromeDriver driver() {
        return driver;
    }

    /** Loads a page afresh, even where only the fragment differs from the present one. */
    public void open(URI page) {
        driver.get("about:blank");
        driver.get(page.toString());
    }

    /** Waits for a visible element that matches a CSS selector. */
    public WebElement find(String selector) {
        return await(
                selector,
                () -> findAll(selector).stream()
                        .filter(WebElement::isDisplayed)
                        .findFirst()
                        .orElse(null));
    }

    /** Returns the elements that match a CSS selector now. */
    public List<WebElement> findAll(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Waits until an element shows some text, and returns all that it shows. */
    public String awaitText(String selector, String text) {
        return await(
                selector + " to show " + text,
                () -> Optional.of(find(selector).getText())
                        .filter(shown -> shown.contains(text))
                        .orElse(null));
    }

    /** Waits for a value that is neither null nor false. */
    public <T> T await(String what, Supplier<T> value) {
        return new WebDriverWait(driver, PATIENCE, Duration.ofMillis(30))
                .ignoring(StaleElementReferenceException.class)
                .withMessage(() -> what + "; the console has " + errors())
                .until(unused -> value.get());
    }

    /** Presses keys, wherever the focus is. */
    public void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Returns the console's errors since the last call: exceptions, failed requests and broken content policies. */
    public List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Gives pages a viewport of this size in CSS pixels, with a touch screen or with a mouse. */
    public void viewport(int width, int height, boolean touch) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", touch));
    }

    /** Prints the page on A4 with the default settings, which leave backgrounds out, as {@code target/screenshots/NAME.pdf}. */
    public Printout print(String name) throws IOException {
        PrintOptions options = new PrintOptions();
        options.setPageSize(PageSize.ISO_A4);
        Path file = Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".pdf");
        return new Printout(Files.write(
                file, Base64.getDecoder().decode(driver.print(options).getContent())));
    }

    /** Saves what the window shows as {@code target/screenshots/NAME.png}. */
    public void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
