package org.octgrader.io.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Label;
import org.octgrader.io.codec.ImageWriters;
import org.octgrader.io.results.MeasurementJson;
import org.octgrader.measurement.Measurements;
import org.octgrader.quality.BScanFinder;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;

/**
 * Writes the report of a volume that is in memory, with its pictures inside the page. Immutable.
 *
 * @param scan the result
 * @param volume what was graded
 * @param measured what was measured in it, if anything
 */
public record VolumeReport(GradedScan scan, OctVolume volume, Optional<Measurements> measured) {
    private static final int BLURRED_SIZE = 48;

    /** Checks that the result is that of the volume. */
    public VolumeReport {
        if (volume.bScans().size() != scan.grading().biomarkers().bScans().size()
                || measured.filter(own -> own.bScans().size() != volume.bScans().size())
                        .isPresent()) {
            throw new IllegalArgumentException("The result is not that of " + volume);
        }
    }

    /** Appends the page, which names the patient and the time of the scan only where that is asked for. */
    public void write(boolean identified, Appendable out) throws IOException {
        ReportPage page = new ReportPage(scan, details(identified));
        measured.ifPresent(own -> page.with(MeasurementData.NAME, MeasurementData.of(own, volume)));
        page.writeWhole(IntStream.range(0, volume.bScans().size()).mapToObj(index -> frame(index, identified)), out);
    }

    private List<String> details(boolean identified) {
        List<String> details = new ArrayList<>();
        volume.laterality().ifPresent(eye -> details.add(Verdict.inWords(eye)));
        if (identified) {
            volume.details().patient().stream()
                    .flatMap(patient -> Stream.of(
                            patient.givenName(),
                            patient.familyName(),
                            patient.id(),
                            patient.birthDate().map(date -> "born " + date)))
                    .forEach(detail -> detail.ifPresent(details::add));
            volume.acquisitionTime().ifPresent(time -> details.add("scanned " + time.toIsoString()));
        }
        return details;
    }

    private ObjectNode frame(int index, boolean identified) {
        BScan bScan = volume.bScans().get(index);
        BScanGrade grade = scan.grading().biomarkers().bScans().get(index);
        // An export may have a name printed beside its B-scan, and a refused picture may be any screenshot at all.
        Region region = scan.grading().region().orElse(Region.of(bScan.image()));
        GreyImage shown = (volume.pattern().isEmpty() ? BScanFinder.isolate(bScan, region) : bScan).image();
        boolean blur = !grade.isGradable() && !identified;
        ObjectNode frame =
                Frames.of(bScan, dataUri(blur ? blurred(shown) : shown)).put("blurred", blur);
        frame.set("box", Frames.box(region));
        for (Label label : grade.present()) {
            grade.finding(label)
                    .map()
                    .ifPresent(map -> frame.withObjectProperty("maps").put(label.name(), dataUri(map.draw())));
        }
        measured.ifPresent(
                own -> frame.set("boundaries", MeasurementJson.rows(own.bScans().get(index))));
        return frame;
    }

    /** Returns the mean of each cell of a grid that is too coarse for any writing to be read. */
    private static GreyImage blurred(GreyImage image) {
        int width = Math.min(BLURRED_SIZE, image.width());
        int height = Math.min(BLURRED_SIZE, image.height());
        long[] sums = new long[width * height];
        int[] counts = new int[sums.length];
        for (int y = 0; y < image.height(); y++) {
            for (int x = 0; x < image.width(); x++) {
                int cell = y * height / image.height() * width + x * width / image.width();
                sums[cell] += image.get(x, y);
                counts[cell]++;
            }
        }
        byte[] means = new byte[sums.length];
        for (int cell = 0; cell < means.length; cell++) {
            means[cell] = (byte) (sums[cell] / counts[cell]);
        }
        return GreyImage.adopt(width, height, means);
    }

    private static String dataUri(GreyImage image) {
        return "data:image/jpeg;base64," + Base64.getEncoder().encodeToString(ImageWriters.jpeg(image));
    }
}
