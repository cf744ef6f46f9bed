package org.octgrader.staging;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.scan.OctVolume;

/**
 * Whether enough of the macula was graded to say that something is absent from it. The stage, each finding's confidence
 * and the screening policy all go by this value. Immutable.
 *
 * @param graded how many B-scans were graded
 * @param scanned how many there are, with those that are ungradable or could not be read
 * @param shortfalls why nothing can be ruled out; none where the coverage is sufficient
 */
public record Coverage(int graded, int scanned, List<Notice> shortfalls) {
    /** Copies the list. */
    public Coverage {
        shortfalls = List.copyOf(shortfalls);
    }

    /**
     * Judges a volume's coverage.
     *
     * @param biomarkers the grades of its B-scans
     * @param rasterFaults why its pictures are not the one raster that they seem to be
     */
    public static Coverage of(OctVolume volume, VolumeBiomarkers biomarkers, List<Notice> rasterFaults) {
        RasterLines lines = RasterLines.of(volume, biomarkers);
        List<Notice> shortfalls = new ArrayList<>(rasterFaults);
        shortfalls.addAll(lines.shortfalls());
        return new Coverage(biomarkers.gradableCount(), lines.count(), shortfalls);
    }

    /** Judges the coverage of a raster of the usual size, from which no B-scan was lost. */
    public static Coverage of(VolumeBiomarkers biomarkers) {
        RasterLines lines = RasterLines.of(biomarkers);
        return new Coverage(biomarkers.gradableCount(), lines.count(), lines.shortfalls());
    }

    /** Returns whether a finding that was not seen may be called absent. */
    public boolean isSufficient() {
        return shortfalls.isEmpty();
    }

    @Override
    public String toString() {
        return graded + " of " + scanned + " B-scans graded"
                + shortfalls.stream().map(notice -> "; " + notice.text()).collect(Collectors.joining());
    }
}
