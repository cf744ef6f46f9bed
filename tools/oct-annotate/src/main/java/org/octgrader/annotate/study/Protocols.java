package org.octgrader.annotate.study;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All that a study asks: its protocol for a B-scan, and that for a whole volume. Immutable. */
public record Protocols(Protocol bScan, Protocol volume) {
    static Protocols of(List<ProtocolLabel> ownLabels, boolean extents) {
        List<ProtocolLabel> labels = new ArrayList<>(StandardLabels.B_SCAN_LESIONS);
        labels.addAll(ownLabels);
        labels.addAll(List.of(StandardLabels.HEALTHY, StandardLabels.UNGRADABLE_B_SCAN));
        return new Protocols(
                new Protocol(List.copyOf(labels), "HEALTHY", extents),
                new Protocol(StandardLabels.VOLUME, "NORMAL", false));
    }

    Protocol of(boolean wholeVolume) {
        return wholeVolume ? volume : bScan;
    }

    /** Returns the label columns of a table that has rows of both kinds. */
    List<String> columns() {
        return Stream.concat(bScan.columns().stream(), volume.columns().stream())
                .distinct()
                .toList();
    }
}
