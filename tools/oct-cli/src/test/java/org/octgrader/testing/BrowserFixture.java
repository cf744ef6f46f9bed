package org.octgrader.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;

/** Gives the tests of a class one browser, at a laptop's size, and fails any that leaves an error in its console. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class BrowserFixture {
    protected Browser browser;

    @BeforeAll
    void startTheBrowser() {
        browser = Browser.start();
    }

    @AfterAll
    void stopTheBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void useALaptop() {
        browser.viewport(1366, 768, false);
    }

    @AfterEach
    void nothingWentWrong() {
        assertThat(browser.errors()).isEmpty();
    }

    protected void useATablet() {
        browser.viewport(768, 1024, true);
    }

    protected String text(String selector) {
        return browser.find(selector).getText();
    }

    protected List<String> texts(String selector) {
        String script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.innerText)";
        return ((List<?>) browser.driver().executeScript(script, selector))
                .stream().map(String::valueOf).toList();
    }

    protected void assertNothingScrollsSideways() {
        assertThat(browser.driver().executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }
}
