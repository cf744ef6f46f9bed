package org.octgrader.eval.study;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Read-only maps of results that keep the order of their labels or graders. */
final class Keyed {
    private Keyed() {}

    static <K, V> Map<K, V> map(Collection<K> keys, Function<K, V> value) {
        Map<K, V> map = new LinkedHashMap<>();
        keys.forEach(key -> map.put(key, value.apply(key)));
        return Collections.unmodifiableMap(map);
    }

    static <K, V> V get(Map<K, V> map, K key) {
        V value = map.get(key);
        if (value == null) {
            throw new IllegalArgumentException(key + " is not among " + map.keySet());
        }
        return value;
    }
}
