package org.octgrader.train.data;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.Biomarker;
import org.octgrader.labels.ExtentRow;

/**
 * Where each label lies across one B-scan, in narrow strips of equal width. A strip holds 1, 0.5 for possible, 0, or NaN
 * where the label is unknown or its place is. Immutable.
 */
public final class Places {
    /** A multiple of 16, so that extents in sixteenths lose nothing. */
    public static final int STRIPS = 128;

    /** HEALTHY itself, and the columns that only sum up the biomarkers for staging. */
    private static final Set<String> NO_LESIONS = Set.of("HEALTHY", "NORMAL", "MNV", "MA");

    private final float[][] strips;

    private Places(float[][] strips) {
        this.strips = strips;
    }

    /**
     * Joins a B-scan's labels with its extents. The label has the last word: no strip is surer than it is.
     *
     * @param names the name of each label
     */
    public static Places of(List<String> names, List<Float> labels, List<ExtentRow> extents) {
        float[][] strips = new float[names.size()][STRIPS];
        for (int label = 0; label < strips.length; label++) {
            String name = names.get(label);
            List<ExtentRow> own =
                    extents.stream().filter(row -> row.label().equals(name)).toList();
            float value = labels.get(label);
            if (own.isEmpty() || Float.isNaN(value)) {
                // A part of a B-scan lacks what the whole lacks, and is normal if the whole is.
                float everywhere = name.equals("NORMAL") ? 1 : 0;
                Arrays.fill(strips[label], value == everywhere ? everywhere : Float.NaN);
            }
            for (ExtentRow row : own) {
                int first = Math.min(STRIPS - 1, (int) Math.round(row.extent().from() * STRIPS));
                int end = Math.max(first + 1, (int) Math.round(row.extent().to() * STRIPS));
                for (int strip = first; strip < end; strip++) {
                    strips[label][strip] = Math.max(strips[label][strip], Math.min(value, (float) row.value()));
                }
            }
        }
        int healthy = names.indexOf(Biomarker.HEALTHY.name());
        if (healthy >= 0) {
            strips[healthy] = freeOfLesions(strips, names, labels.get(healthy));
        }
        return new Places(strips);
    }

    /** A strip is healthy where no biomarker lies in it, even in a B-scan that is not. */
    private static float[] freeOfLesions(float[][] strips, List<String> names, float healthy) {
        float[] free = new float[STRIPS];
        Arrays.fill(free, 1);
        if (healthy == 1) {
            return free;
        }
        boolean explained = false;
        for (int strip = 0; strip < STRIPS; strip++) {
            float surest = 0;
            for (int label = 0; label < strips.length; label++) {
                float lesion = NO_LESIONS.contains(names.get(label)) ? 0 : strips[label][strip];
                surest = either(surest, lesion);
            }
            free[strip] = 1 - surest;
            explained |= surest > 0;
        }
        if (!explained) {
            Arrays.fill(free, Float.NaN);
        }
        return free;
    }

    /** Returns the value of "this lesion or that one": 1 if either is definite, else unknown if either is, else the surer. */
    public static float either(float first, float second) {
        return first == 1 || second == 1 ? 1 : Math.max(first, second);
    }

    public float at(int label, int strip) {
        return strips[label][strip];
    }

    /** Returns the surest value of a label from one strip up to another, or NaN where its place is unknown. */
    public float highest(int label, int from, int to) {
        float highest = 0;
        for (int strip = from; strip < to; strip++) {
            highest = Math.max(highest, strips[label][strip]);
        }
        return highest;
    }

    /** Returns in how many strips, from one up to another, a label is definitely present. */
    public int count(int label, int from, int to) {
        return (int) IntStream.range(from, to)
                .filter(strip -> strips[label][strip] == 1)
                .count();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Places places && Arrays.deepEquals(strips, places.strips);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(strips);
    }
}
