package org.octgrader.host;

/** What the parts of a result say to a JSON mapper, which would otherwise write "not assessed" as "not present". */
public final class JsonMappers {
    private JsonMappers() {}

    /** Always throws; it is the body of a part's {@code JsonValue} method. */
    @SuppressWarnings("DoNotCallSuggester")
    public static Object refuse(Object part) {
        throw new UnsupportedOperationException(
                "A " + part.getClass().getSimpleName()
                        + " has no JSON of its own. Give the mapper the whole Grading, or copy what you need into a type of yours");
    }
}
