package org.octgrader.annotate.web;

import io.javalin.http.Context;
import java.util.Objects;
import org.octgrader.annotate.storage.Refusal;

/** Reads the parameters of a request. */
final class Parameters {
    private Parameters() {}

    /** Returns a part of the path. */
    static int number(Context http, String name) {
        return parse(name, http.pathParam(name));
    }

    /** Returns a parameter of the query, or the fallback where there is none. */
    static int number(Context http, String name, int fallback) {
        return text(http, name).isEmpty() ? fallback : parse(name, text(http, name));
    }

    /** Returns a parameter of the query, which is empty where there is none. */
    static String text(Context http, String name) {
        return Objects.requireNonNullElse(http.queryParam(name), "");
    }

    private static int parse(String name, String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw Refusal.invalid("The " + name + " is not a number.");
        }
    }
}
