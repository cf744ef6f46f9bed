package org.octgrader.io.decode;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;

/** One decoding of a series: what was asked for, and what went wrong. Thread-safe. */
public final class Reading {
    private static final int SAMPLES = 3;

    private final boolean rawValues;
    // Sorted, so that their order does not depend on which thread came first.
    private final Set<Notice> warnings =
            new ConcurrentSkipListSet<>(Comparator.comparing(Notice::code).thenComparing(Notice::text));

    public Reading(boolean rawValues) {
        this.rawValues = rawValues;
    }

    public boolean rawValues() {
        return rawValues;
    }

    /** Adds a warning once, however often it is given. Its code says whether it could make a grade wrong. */
    public void warn(NoticeCode code, String warning) {
        warnings.add(new Notice(code, warning));
    }

    void addWarningsTo(OctVolume.Builder volume) {
        warnings.forEach(volume::notice);
    }

    /** Runs a step that the B-scans can do without; where its bytes are damaged, warns instead. */
    public void optional(String what, Runnable step) {
        try {
            step.run();
        } catch (InputException e) {
            warn(NoticeCode.DETAIL_UNUSABLE, what + " could not be read: the file " + e.problem());
        }
    }

    public BScan.Builder bScan(Plane plane, byte @Nullable [] table) {
        return BScan.builder(plane.toGrey(table)).raw(rawValues ? plane.toRaw() : null);
    }

    /** Returns a decoder that gives all B-scans one table of grey levels, so that they stay comparable. */
    public IntFunction<BScan.Builder> toned(int count, IntFunction<Plane> planes, ToneTables.Choice choice) {
        Map<Integer, Plane> decoded = new ConcurrentHashMap<>(sample(count, planes));
        boolean wide = decoded.values().stream().anyMatch(Plane::isWide);
        byte[] table = choice.choose(
                decoded.values().stream()
                        .filter(plane -> plane.isWide() == wide)
                        .toList(),
                this);
        return index -> {
            Plane kept = decoded.remove(index);
            Plane plane = kept == null ? planes.apply(index) : kept;
            return bScan(plane, plane.isWide() == wide ? table : choice.choose(List.of(plane), this));
        };
    }

    /** Decodes a few frames from across a series, passing over damaged ones; throws only if all are damaged. */
    public static <T> Map<Integer, T> sample(int count, IntFunction<T> frames) {
        Map<Integer, T> samples = new TreeMap<>();
        MalformedInputException failure = null;
        int parts = Math.min(SAMPLES, count);
        for (int part = 0; part < parts; part++) {
            int start = part * count / parts;
            int length = (part + 1) * count / parts - start;
            for (int tried = 0; tried < length; tried++) {
                int index = start + (length / 2 + tried) % length;
                try {
                    samples.put(index, frames.apply(index));
                    break;
                } catch (MalformedInputException e) {
                    failure = failure == null ? e : failure;
                }
            }
        }
        if (samples.isEmpty() && failure != null) {
            throw failure;
        }
        return samples;
    }
}
