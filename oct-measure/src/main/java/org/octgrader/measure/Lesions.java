package org.octgrader.measure;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Call;
import org.octgrader.grading.Extent;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.measurement.EnFaceMap;
import org.octgrader.measurement.RasterLayout;
import org.octgrader.scan.Region;

/** Lays the extents of each B-scan's biomarkers side by side. */
final class Lesions {
    private Lesions() {}

    /** Returns the labels that have an area, atrophy first. */
    static List<Label> labels(VolumeBiomarkers grades) {
        return grades.labels().stream()
                .filter(label -> !label.equals(Biomarker.HEALTHY))
                .sorted(Comparator.comparing(label -> !label.equals(Biomarker.GA)))
                .toList();
    }

    /** Returns why a label has no map, or nothing where it has one. */
    static Optional<String> obstacle(VolumeBiomarkers grades, Label label) {
        List<Finding> findings =
                grades.bScans().stream().map(grade -> grade.finding(label)).toList();
        if (findings.stream().allMatch(finding -> finding.call() == Call.NOT_ASSESSED)) {
            return Optional.of("it was not assessed");
        }
        return findings.stream()
                        .anyMatch(finding -> finding.isPresent()
                                && finding.extents().orElse(List.of()).isEmpty())
                ? Optional.of("it is present, but the model does not say where")
                : Optional.empty();
    }

    static EnFaceMap map(VolumeBiomarkers grades, Label label, RasterLayout layout, Region region, int pictureWidth) {
        float[] values = new float[layout.columns() * layout.lines()];
        Arrays.fill(values, Float.NaN);
        for (int index = 0; index < grades.bScans().size(); index++) {
            Finding finding = grades.bScans().get(index).finding(label);
            int start = layout.lineOfBScan().get(index) * layout.columns();
            for (int x = 0; x < layout.columns() && finding.call() != Call.NOT_ASSESSED; x++) {
                values[start + x] = covers(finding, region.left() + x, pictureWidth) ? 1 : 0;
            }
        }
        return new EnFaceMap(EnFaceMap.Kind.LESION, label.name(), layout, values);
    }

    /** Returns whether a finding lies at a column of the stored picture. */
    static boolean covers(Finding finding, int column, int pictureWidth) {
        double share = (column + 0.5) / pictureWidth;
        for (Extent extent : finding.extents().orElse(List.of())) {
            if (extent.contains(share)) {
                return finding.isPresent();
            }
        }
        return false;
    }

    /** Returns whether a lesion reaches the edge of the scan, or a line that was not measured. */
    static boolean isCutOff(EnFaceMap map) {
        float[] values = map.toArray();
        int columns = map.layout().columns();
        for (int cell = 0; cell < values.length; cell++) {
            boolean atEdge = cell < columns
                    || cell >= values.length - columns
                    || cell % columns == 0
                    || cell % columns == columns - 1;
            if (values[cell] > 0 && (atEdge || Float.isNaN(values[cell - columns] + values[cell + columns]))) {
                return true;
            }
        }
        return false;
    }
}
