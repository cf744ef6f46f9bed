package org.octgrader.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.octgrader.bundle.Manifest;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.quality.PictureChecks;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.staging.Coverage;

/**
 * All that there is to say about a graded scan, apart from its findings.
 *
 * @param warnings the result's warnings
 * @param doubts what rules out any confident stage
 * @param coverage whether enough was graded to rule anything out
 */
record ScanNotices(List<Notice> warnings, List<Notice> doubts, Coverage coverage) {
    private static final Notice UNKNOWN_DEVICE =
            new Notice(NoticeCode.UNKNOWN_DEVICE, "the device is not known to be one that the bundle was checked on");

    /** These leave the foveal pit as it is. Any other lesion may flatten it. */
    private static final Set<Label> SPARES_THE_PIT =
            Set.of(Biomarker.HEALTHY, Biomarker.DRUSEN, Biomarker.RPD, Biomarker.HF);

    static ScanNotices of(
            OctVolume volume, Region region, PictureChecks pictures, VolumeBiomarkers biomarkers, Manifest manifest) {
        List<Notice> rasterFaults = pictures.rasterFaults(index ->
                !SPARES_THE_PIT.containsAll(biomarkers.bScans().get(index).present()));
        List<Notice> found = new ArrayList<>(ScanMismatches.of(volume, region, manifest));
        found.addAll(pictures.blemishes());
        // What was found stands without the fovea, so that fault bears on the coverage alone.
        rasterFaults.stream()
                .filter(fault -> fault.code() != NoticeCode.NO_FOVEA)
                .forEach(found::add);
        List<Notice> doubts = new ArrayList<>(found);
        volume.notices().stream().filter(Notice::isDoubt).forEach(doubts::add);
        // Every plain picture is of an unknown device, so that doubt would be noise as a warning.
        if (volume.vendor().isEmpty()) {
            doubts.add(UNKNOWN_DEVICE);
        }
        Coverage coverage = Coverage.of(volume, biomarkers, rasterFaults);
        if (coverage.scanned() > 1 && coverage.graded() > 0) {
            found.addAll(coverage.shortfalls());
        }
        found.addAll(contradictions(biomarkers));
        if (region.width() < volume.width() || region.height() < volume.height()) {
            found.add(new Notice(
                    NoticeCode.SURROUNDINGS_LEFT_OUT,
                    "the picture holds more than the B-scan, so only its " + region.width() + " x " + region.height()
                            + " pixels from column " + region.left() + " and row " + region.top() + " were used"));
        }
        List<Notice> warnings = new ArrayList<>(volume.notices());
        found.stream().distinct().map(ScanNotices::capitalised).forEach(warnings::add);
        return new ScanNotices(warnings, doubts, coverage);
    }

    private static List<Notice> contradictions(VolumeBiomarkers biomarkers) {
        int count = biomarkers.bScans().size();
        List<Integer> bScans = IntStream.range(0, count)
                .filter(index -> biomarkers.bScans().get(index).contradictsItself())
                .boxed()
                .toList();
        String text = "HEALTHY is called together with a lesion on " + bScans.size() + " of " + count + " B-scans";
        return bScans.isEmpty() ? List.of() : List.of(new Notice(NoticeCode.HEALTHY_WITH_LESION, text, bScans));
    }

    private static Notice capitalised(Notice notice) {
        String text = notice.text();
        return new Notice(notice.code(), Character.toUpperCase(text.charAt(0)) + text.substring(1), notice.bScans());
    }
}
