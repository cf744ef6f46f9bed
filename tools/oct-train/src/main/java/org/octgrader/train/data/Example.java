package org.octgrader.train.data;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Make;
import org.octgrader.labels.ImageKey;
import org.octgrader.scan.BScan;

/**
 * One labelled B-scan.
 *
 * @param key its row's image in the table
 * @param labels for each label: 1, 0, 0.5 for possible, or NaN for unknown
 * @param places where each label lies
 * @param patient a number that stands for the patient, or {@link #NONE} for a row that is for training only
 * @param fold the patient's fold, from 0, or {@link #NONE}
 * @param diagnosis the table's {@code class}, which is scored and never trained on
 */
public record Example(
        ImageKey key,
        BScan scan,
        List<Float> labels,
        Places places,
        int patient,
        int fold,
        @Nullable String diagnosis,
        Make make) {
    public static final int NONE = -1;

    public float label(int index) {
        return labels.get(index);
    }

    /** Returns a text that changes with the pixels, the labels or the fold. */
    public String fingerprint() {
        return scan.image().hashCode() + " " + labels + " " + places.hashCode() + " " + fold;
    }

    /** Returns a text that tells which pictures lie in which fold, and nothing about any of them. */
    public static String foldsFingerprint(List<Example> examples) {
        String pairs = examples.stream()
                .filter(Example::isInAFold)
                .map(example -> example.scan().image().hashCode() + " " + example.fold())
                .sorted()
                .collect(Collectors.joining(","));
        return UUID.nameUUIDFromBytes(pairs.getBytes(StandardCharsets.UTF_8)).toString();
    }

    public boolean isInAFold() {
        return fold != NONE;
    }
}
