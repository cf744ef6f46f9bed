package org.octgrader.io.bioptigen;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.ReadAhead;
import org.octgrader.io.spi.ScanSource;

/** One block of a Bioptigen file: keyed items in any order, up to a key of length 0. */
final class OctItems {
    private static final int LONGEST_KEY = 64;
    private static final int MAX_ITEMS = 256;

    /** Where the value of an item lies. */
    record Value(long offset, long length) {}

    private final ReadAhead file;
    private final Map<String, Value> values = new HashMap<>();
    private final String name;
    private final long end;

    /** Reads the block at a position. Its own stated length is not trusted, because writers differ on it. */
    OctItems(ScanSource source, ReadAhead file, long start) {
        this.file = file;
        name = key(source, start);
        long at = start + 8 + name.length();
        for (int count = 0; at < source.size() && file.at(at, 4).i32(0) != 0; count++) {
            Limits.checkCount(source, count, MAX_ITEMS, "items in a block");
            String key = key(source, at);
            Value value = new Value(
                    at + 8 + key.length(), file.at(at + 4 + key.length(), 4).u32(0));
            if (!source.contains(value.offset(), value.length())) {
                throw source.malformed("ends inside a frame or its header");
            }
            values.put(key, value);
            at = value.offset() + value.length();
        }
        end = at + 4;
    }

    private String key(ScanSource source, long at) {
        int length = file.at(at, 4).i32(0);
        Limits.checkCount(source, length, LONGEST_KEY, "letters in a key");
        String key = file.at(at + 4, length).text(0, length);
        if (key.length() != length) {
            throw source.malformed("has a damaged key");
        }
        return key;
    }

    String name() {
        return name;
    }

    long end() {
        return end;
    }

    Optional<Value> value(String key) {
        return Optional.ofNullable(values.get(key));
    }

    Optional<Fields> fields(String key, int length) {
        return value(key).filter(value -> value.length() >= length).map(value -> file.at(value.offset(), length));
    }

    int integer(String key, int otherwise) {
        return fields(key, 4).map(value -> value.i32(0)).orElse(otherwise);
    }

    double number(String key) {
        return fields(key, 8).map(value -> value.f64(0)).orElse(Double.NaN);
    }
}
