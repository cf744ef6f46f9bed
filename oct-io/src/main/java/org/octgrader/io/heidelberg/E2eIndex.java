package org.octgrader.io.heidelberg;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.octgrader.io.decode.Fields;

/** The records of one file and its companions, by owner, slice and type. */
final class E2eIndex {
    private final Map<List<?>, List<E2eRecord>> bySlice = new HashMap<>();
    private final Map<List<?>, List<E2eRecord>> byOwner = new HashMap<>();

    void addAll(List<E2eRecord> records) {
        for (E2eRecord record : records) {
            bySlice.computeIfAbsent(List.of(record.ids(), record.slice(), record.type()), key -> new ArrayList<>())
                    .add(record);
            byOwner.computeIfAbsent(List.of(record.ids(), 0, record.type()), key -> new ArrayList<>())
                    .add(record);
        }
    }

    List<E2eRecord> ofSlice(E2eRecord.Ids ids, int slice, int type) {
        return bySlice.getOrDefault(List.of(ids, slice, type), List.of());
    }

    /** Returns the records of a series and its slices, and never those of another series. */
    List<E2eRecord> ofSeries(E2eRecord.Ids ids, int type) {
        return byOwner.getOrDefault(List.of(ids, 0, type), List.of());
    }

    /** Returns the records of a series, or else of its study, or else of its patient. */
    List<E2eRecord> inherited(E2eRecord.Ids ids, int type) {
        return Stream.of(
                        ids,
                        new E2eRecord.Ids(ids.patient(), ids.study(), -1),
                        new E2eRecord.Ids(ids.patient(), -1, -1))
                .map(owner -> ofSeries(owner, type))
                .filter(records -> !records.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    static Optional<Fields> latest(List<E2eRecord> records) {
        return records.isEmpty()
                ? Optional.empty()
                : Optional.of(records.get(records.size() - 1).payload());
    }
}
