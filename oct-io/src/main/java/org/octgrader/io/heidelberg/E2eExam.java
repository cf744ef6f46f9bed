package org.octgrader.io.heidelberg;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanRegion;

/** Eye, time, patient and optics of one E2E series, each taken from the records of that series or its owners. */
final class E2eExam {
    private static final double DEFAULT_CORNEAL_RADIUS_MM = 7.7;

    private final E2eIndex index;
    private final E2eRecord.Ids ids;
    private final @Nullable Laterality eye;
    private final @Nullable ScanRegion region;

    E2eExam(E2eIndex index, E2eRecord.Ids ids) {
        this.index = index;
        this.ids = ids;
        eye = eye(E2eRecord.SERIES, 14)
                .or(() -> eye(E2eRecord.SERIES_ALTERNATIVE, 14))
                .or(() -> eye(E2eRecord.SERIES_KIND, 4))
                .or(() -> eye(E2eRecord.LOCALIZER_INFO, 2))
                .orElse(null);
        region = Spectralis.region(firstString(E2eRecord.STRUCTURE_NAME));
    }

    void describe(SeriesPlan plan, Fields firstBScanInfo) {
        Spectralis.describeDevice(plan, firstString(E2eRecord.DEVICE_NAME));
        plan.details()
                .laterality(eye)
                .region(region)
                .acquisitionTime(Optional.ofNullable(Spectralis.fileTime(firstBScanInfo, 88))
                        .or(() -> own(E2eRecord.EXAM).map(exam -> Spectralis.fileTime(exam, 16)))
                        .or(() -> own(E2eRecord.LOCALIZER_INFO).map(info -> Spectralis.fileTime(info, 4)))
                        .or(() -> inherited(E2eRecord.VISIT)
                                .or(() -> inherited(E2eRecord.VISIT_AND_OPERATOR))
                                .map(visit -> Spectralis.oleTime(visit.f64(6))))
                        .orElse(null))
                .patient(inherited(E2eRecord.PATIENT).map(E2eExam::patient).orElse(null));
    }

    /** Returns the size on the retina of one degree, in the model eye of the device; NaN for the anterior lens. */
    double millimetresPerDegree(double focusDioptres) {
        if (region == ScanRegion.ANTERIOR_SEGMENT) {
            return Double.NaN;
        }
        // The study holds measurements of both eyes.
        double cornealRadius = DoubleStream.concat(
                        index.inherited(ids, E2eRecord.EYE_MEASUREMENTS).stream()
                                .map(E2eRecord::payload)
                                .filter(measured -> eye != null && Stated.eye(measured.text(0, 1)) == eye)
                                .mapToDouble(measured -> measured.f64(17)),
                        own(E2eRecord.CAMERA).stream().mapToDouble(camera -> camera.f64(457)))
                .filter(radius -> radius > 4 && radius < 15)
                .findFirst()
                .orElse(DEFAULT_CORNEAL_RADIUS_MM);
        return 1.02302 / (17.21 / cornealRadius + 1.247 + focusDioptres / 17.455);
    }

    /** Returns the angle that the localizer spans. */
    int fieldDegrees() {
        return own(E2eRecord.LOCALIZER_INFO)
                .filter(info -> info.has(24, 2))
                .map(info -> info.u16(24))
                .filter(degrees -> degrees >= 5 && degrees <= 180)
                .orElse(30);
    }

    private static Patient patient(Fields record) {
        return Patient.of(
                record.text(102, 21),
                record.text(0, 31),
                record.text(31, 51),
                Spectralis.oleDate(record.f64(93)),
                Stated.sex(record.text(101, 1)));
    }

    private Optional<Laterality> eye(int type, int offset) {
        return own(type).map(record -> Stated.eye(record.text(offset, 1)));
    }

    private String firstString(int type) {
        return inherited(type)
                .filter(list -> list.has(0, 8) && list.i32(4) > 0)
                .map(list -> list.text(8, list.i32(4), StandardCharsets.UTF_16LE))
                .orElse("");
    }

    private Optional<Fields> own(int type) {
        return E2eIndex.latest(index.ofSeries(ids, type));
    }

    private Optional<Fields> inherited(int type) {
        return E2eIndex.latest(index.inherited(ids, type));
    }
}
