package org.octgrader.labels;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.octgrader.staging.StageFinding;

/**
 * The columns that a table with a prediction for each volume has beside its probabilities, for those who write it and
 * those who study it. All are optional, and a {@link LabelRow} holds them as notes.
 */
public final class VolumeColumns {
    /** The number of B-scans in the volume. */
    public static final String B_SCANS = "bscans";

    /** The B-scans that show fluid or atrophy, counted from 0 and separated by spaces. */
    public static final String LATE_B_SCANS = "late_bscans";

    /** The findings whose margin reaches its threshold and whose dropout runs agree, separated by spaces. */
    public static final String DECISIVE = "decisive";

    /** The names of all these columns. */
    public static final List<String> ALL = Stream.concat(
                    Stream.of(B_SCANS, LATE_B_SCANS, DECISIVE),
                    Stream.of(StageFinding.values()).map(VolumeColumns::margin))
            .toList();

    private VolumeColumns() {}

    /** Returns the name of the column that holds a finding's margin of confidence, from 0 to 1. */
    public static String margin(StageFinding finding) {
        return finding.name().toLowerCase(Locale.ROOT) + "_margin";
    }
}
