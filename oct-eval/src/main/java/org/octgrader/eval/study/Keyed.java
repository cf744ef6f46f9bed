package org.octgrader.eval.study;

import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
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

    /** Works the values out on the calling thread and its fork-join pool, or else the common one. */
    static <K, V> Map<K, V> mapInParallel(Collection<K> keys, Function<K, V> value) {
        Iterator<V> values =
                List.copyOf(keys).parallelStream().map(value).toList().iterator();
        return map(keys, key -> values.next());
    }

    static <K, V> V get(Map<K, V> map, K key) {
        V value = map.get(key);
        if (value == null) {
            throw new IllegalArgumentException(key + " is not among " + map.keySet());
        }
        return value;
    }
}
