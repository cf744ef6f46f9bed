package org.octgrader.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ManifestJsonTest {
    @Test
    void whatMayBeLeftOutIsExactlyWhatMayBeNull() {
        Set<String> nullable = new HashSet<>();
        collectNullable(Manifest.class, nullable);
        assertThat(ManifestJson.RECORDS.optional()).isEqualTo(nullable);
    }

    private static void collectNullable(Type type, Set<String> found) {
        if (type instanceof ParameterizedType generic) {
            List.of(generic.getActualTypeArguments()).forEach(argument -> collectNullable(argument, found));
        } else if (type instanceof Class<?> plain && plain.isRecord() && plain != Make.class) {
            for (RecordComponent component : plain.getRecordComponents()) {
                if (component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    found.add(plain.getSimpleName() + "." + component.getName());
                }
                collectNullable(component.getGenericType(), found);
            }
        }
    }
}
