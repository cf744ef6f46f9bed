package org.octgrader.bundle;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes records out of JSON whose names are their components' in snake case. Jackson's object mapper could do this, but
 * setting one up takes a new JVM longer than loading the models does. Thread-safe.
 *
 * @param optional the components that may be left out, each as {@code Record.component}
 * @param fromText how to make the types that are written as one string
 */
record JsonRecords(Set<String> optional, Map<Class<?>, Function<String, ?>> fromText) {
    /** A value that does not fit its type. The message gives its place, as in {@code /members/0}, and then the cause. */
    static final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Misfit(String place, @Nullable String cause) {
            super((place.isEmpty() ? "/" : place) + ": " + cause);
        }
    }

    /** Returns maps, lists, strings, numbers and booleans, which the caller may change. A null field is left out. */
    static @Nullable Object parse(byte[] json) throws IOException {
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            return parser.nextToken() == null ? null : read(parser);
        }
    }

    <T> T bind(Object tree, Class<T> type) {
        return type.cast(value(tree, type, ""));
    }

    private static @Nullable Object read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String name = parser.currentName();
                    parser.nextToken();
                    Object value = read(parser);
                    if (value != null) {
                        fields.put(name, value);
                    }
                }
                yield fields;
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser));
                }
                yield items;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_STRING -> parser.getText();
            default -> null;
        };
    }

    private Object value(@Nullable Object json, Type type, String place) {
        if (json == null) {
            throw new Misfit(place, "a value is missing");
        }
        if (type instanceof ParameterizedType generic) {
            return collection(json, generic, place);
        }
        Class<?> plain = (Class<?>) type;
        Function<String, ?> maker = fromText.get(plain);
        try {
            if (maker != null) {
                return maker.apply(as(String.class, "text", json, place));
            }
        } catch (IllegalArgumentException e) {
            throw new Misfit(place, e.getMessage());
        }
        return plain.isRecord()
                ? record(as(Map.class, "an object", json, place), plain, place)
                : scalar(json, plain, place);
    }

    private Object collection(Object json, ParameterizedType type, String place) {
        Type[] of = type.getActualTypeArguments();
        if (type.getRawType().equals(List.class)) {
            List<Object> items = new ArrayList<>();
            for (Object item : as(List.class, "a list", json, place)) {
                items.add(value(item, of[0], place + "/" + items.size()));
            }
            return items;
        }
        Map<?, ?> fields = as(Map.class, "an object", json, place);
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (Map.Entry<?, ?> field : fields.entrySet()) {
            String inner = place + "/" + field.getKey();
            entries.put(value(field.getKey(), of[0], inner), value(field.getValue(), of[1], inner));
        }
        return entries;
    }

    private Object record(Map<?, ?> fields, Class<?> type, String place) {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        @Nullable Object[] values = new Object[components.length];
        List<String> names = new ArrayList<>();
        for (RecordComponent component : components) {
            names.add(component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT));
        }
        for (Object name : fields.keySet()) {
            if (!names.contains(name)) {
                throw new Misfit(place + "/" + name, "it is none of " + names);
            }
        }
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            Object json = fields.get(names.get(i));
            if (json != null || !optional.contains(type.getSimpleName() + "." + components[i].getName())) {
                values[i] = value(json, components[i].getGenericType(), place + "/" + names.get(i));
            }
        }
        try {
            return type.getConstructor(types).newInstance(values);
        } catch (InvocationTargetException e) {
            throw new Misfit(place, e.getTargetException().getMessage());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(type + " is not public", e);
        }
    }

    private static Object scalar(Object json, Class<?> type, String place) {
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(json)) {
                    return constant;
                }
            }
            throw new Misfit(place, json + " is none of " + Arrays.toString(type.getEnumConstants()));
        } else if (type == String.class) {
            return as(String.class, "text", json, place);
        } else if (type == boolean.class) {
            return as(Boolean.class, "true or false", json, place);
        }
        // Jackson writes a number that is not finite as text, and a person may quote any.
        Number number = json instanceof String text && text.matches("-?(\\d+(\\.\\d+)?|Infinity|NaN)")
                ? Double.valueOf(text)
                : as(Number.class, "a number", json, place);
        if (type == Float.class) {
            return number.floatValue();
        } else if (type != int.class) {
            return number.doubleValue();
        } else if (number.intValue() != number.doubleValue()) {
            throw new Misfit(place, "it must be a whole number");
        }
        return number.intValue();
    }

    private static <T> T as(Class<T> type, String inWords, Object json, String place) {
        if (!type.isInstance(json)) {
            throw new Misfit(place, "it must be " + inWords);
        }
        return type.cast(json);
    }
}
