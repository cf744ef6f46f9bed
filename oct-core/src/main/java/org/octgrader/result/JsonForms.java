package org.octgrader.result;

import java.util.Optional;
import java.util.ServiceLoader;
import org.octgrader.errors.LibraryUnavailableException;

/** Finds the {@link JsonForm}, when a mapper first asks for it. */
final class JsonForms {
    private static final Optional<JsonForm> PROVIDED =
            ServiceLoader.load(JsonForm.class, JsonForm.class.getClassLoader()).findFirst();

    private JsonForms() {}

    static JsonForm provided() {
        return PROVIDED.orElseThrow(() -> new LibraryUnavailableException(
                "The JSON form of results",
                "add the dependency org.octgrader:oct-io, and keep its META-INF/services entries when shading.",
                null));
    }
}
