package org.octgrader.io.topcon;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Vendor;

/** Reads Topcon .fda and .fds files, by the chunks that they hold and not by what they are called. */
public final class TopconReader implements ScanReader {
    @Override
    public String format() {
        return "Topcon FDA/FDS";
    }

    @Override
    public boolean recognises(ScanSource source) {
        return source.head(4).equals("FOCT");
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        TopconChunks chunks = new TopconChunks(source);
        TopconPhotographs photographs = new TopconPhotographs(chunks);
        // @IMG_MOT_COMP_03 looks like a volume too, but holds only a few scans that check for motion.
        Optional<TopconBScans> bScans =
                chunks.find("@IMG_JPEG", "@IMG_SCAN_03", "@IMG_SCAN_02").map(TopconBScans::new);
        if (bScans.isEmpty() && chunks.endsBadly()) {
            throw source.malformed("is cut short or damaged before its B-scans");
        }
        SeriesPlan plan = bScans.map(stored -> plan(source, chunks, stored, photographs))
                .orElseGet(() -> SeriesPlan.ofPhotographs(source));
        photographs.all().forEach(plan::addPhotograph);
        return List.of(plan.toSeries());
    }

    private static SeriesPlan plan(
            ScanSource source, TopconChunks chunks, TopconBScans stored, TopconPhotographs photographs) {
        SeriesPlan plan = new SeriesPlan(source, stored.width(), stored.height());
        TopconGeometry geometry = new TopconGeometry(chunks, stored, photographs.scanBox());
        geometry.applyTo(plan);
        plan.missing(stored.stated() - stored.present());
        if (chunks.endsBadly()) {
            plan.warn(
                    NoticeCode.FILE_DAMAGED,
                    "the file is cut short or damaged, so details that follow the B-scans may be missing");
        }
        describe(plan.details(), chunks);
        if (source.head(7).endsWith("FAA")) {
            plan.details().region(ScanRegion.ANTERIOR_SEGMENT);
        }
        // There is one value for the whole capture.
        float quality = chunks.fields("@FAST_Q2_INFO").f32(16);
        TopconContours contours = new TopconContours(chunks, stored, plan);
        plan.decoder(reading -> {
            IntFunction<BScan.Builder> pixels = stored.decoder(reading);
            return index -> contours.addTo(pixels.apply(index), index)
                    .vendorQuality(Float.isFinite(quality) ? quality : Double.NaN)
                    .path(geometry.path(index));
        });
        return plan;
    }

    private static void describe(ScanDetails.Builder details, TopconChunks chunks) {
        details.vendor(Vendor.TOPCON)
                .device(chunks.fields("@HW_INFO_03", "@HW_INFO_02", "@HW_INFO_01")
                        .text(0, 16));
        Fields capture = chunks.fields("@CAPTURE_INFO_02", "@CAPTURE_INFO");
        if (capture.has(0, 1) && capture.u8(0) <= 1) {
            details.laterality(capture.u8(0) == 0 ? Laterality.OD : Laterality.OS);
        }
        int clock = chunks.find("@CAPTURE_INFO_02").isPresent() ? 106 : 1;
        if (capture.has(clock, 12)) {
            details.acquisitionTime(Stated.time(
                    date(capture, clock),
                    capture.u16(clock + 6),
                    capture.u16(clock + 8),
                    capture.u16(clock + 10),
                    null));
        }
        // @PATIENT_INFO_03 is encrypted, and its bytes are never shown as text.
        Fields patient = chunks.fields("@PATIENT_INFO_02");
        if (patient.has(105, 6)) {
            Patient.Sex sex =
                    patient.u8(104) == 1 ? Patient.Sex.MALE : patient.u8(104) == 2 ? Patient.Sex.FEMALE : null;
            details.patient(Patient.of(
                    patient.text(0, 32), patient.text(32, 32), patient.text(64, 32), date(patient, 105), sex));
        }
    }

    private static @Nullable LocalDate date(Fields fields, int offset) {
        return Stated.date(fields.u16(offset), fields.u16(offset + 2), fields.u16(offset + 4));
    }
}
