package org.octgrader.io.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.octgrader.io.results.JsonText;
import org.octgrader.page.PageStyle;

/** What the scan report and the cohort's page have in common. Thread-safe. */
public final class PageParts {
    /** The place in a page's template where its data goes. */
    public static final String DATA = "/*DATA*/";

    private PageParts() {}

    /** Returns the shared style, with that of the B-scan viewer. */
    public static String style() {
        return PageStyle.css() + resources("viewer.css");
    }

    /** Returns the script of the B-scan viewer, with the helpers that make elements. */
    public static String script() {
        return resources("dom.js", "picture.js", "viewer.js");
    }

    /** Returns the explanations of the words that results use, as the content of a {@code dl} element. */
    public static String terms() {
        return resources("terms.html");
    }

    /** Returns JSON to put inside a script element. It holds no {@code <}, with which a file name could end the element. */
    public static String json(JsonNode data) {
        return JsonText.of(data).replace("<", "\\u003c");
    }

    static String resources(String... names) {
        return Arrays.stream(names)
                .map(name -> PageStyle.text(PageParts.class.getResourceAsStream(name)))
                .collect(Collectors.joining("\n"));
    }
}
