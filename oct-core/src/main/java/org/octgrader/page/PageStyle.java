package org.octgrader.page;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The look that the scan report, the cohort page and the study report share. It lies in the core because the modules
 * that write those pages do not depend on one another. Thread-safe.
 */
public final class PageStyle {
    private PageStyle() {}

    /** Returns the style sheet, for the screen and for paper. */
    public static String css() {
        return text(PageStyle.class.getResourceAsStream("page.css"));
    }

    /** Reads and closes a part of a page that ships in a jar. The caller opens it, as only its own module may. */
    public static String text(@Nullable InputStream resource) {
        try (InputStream stream = Objects.requireNonNull(resource, "A part of the page is missing from its jar")) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
