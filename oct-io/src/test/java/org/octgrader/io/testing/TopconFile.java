package org.octgrader.io.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;

/** Builds a Topcon file chunk by chunk. A volume is stored as the device does it, the top line first. */
public final class TopconFile {
    private final String kind;
    private final Map<String, Packer> chunks = new LinkedHashMap<>();

    private TopconFile(String kind, OctVolume volume) {
        this.kind = kind;
        double[] mm = TestScans.millimetres(volume);
        Patient patient = TestScans.patient(volume);
        Packer person = new Packer(615)
                .text(patient.id().orElse(""))
                .at(32)
                .text(patient.givenName().orElse(""))
                .at(64)
                .text(patient.familyName().orElse(""))
                .at(104)
                .u8(patient.sex().map(sex -> sex == Patient.Sex.MALE ? 1 : 2).orElse(3));
        patient.birthDate().ifPresent(date -> person.u16(date.getYear(), date.getMonthValue(), date.getDayOfMonth()));
        Packer capture = new Packer(118)
                .u8(volume.laterality().map(eye -> eye == Laterality.OD ? 0 : 1).orElse(255))
                .at(106);
        TestScans.time(volume)
                .ifPresent(at -> capture.u16(
                        at.getYear(),
                        at.getMonthValue(),
                        at.getDayOfMonth(),
                        at.getHour(),
                        at.getMinute(),
                        at.getSecond()));
        put("@HW_INFO_03", new Packer(100).text("3DOCT-2000"));
        put("@PATIENT_INFO_02", person);
        put("@CAPTURE_INFO_02", capture);
        put(
                "@PARAM_SCAN_04",
                new Packer(61)
                        .at(3)
                        .u8(2)
                        .at(12)
                        .f64(mm[0] * volume.width(), mm[2] * volume.bScans().size(), 1000 * mm[1]));
    }

    /** Starts an .fda file that reads back with the grey levels of the volume. */
    public static TopconFile fda(OctVolume volume) {
        return fda(volume, Jpeg2000Encoder.LOSSLESS);
    }

    public static TopconFile fda(OctVolume volume, int quality) {
        Packer scans = new Packer()
                .u8(2)
                .i32(0, 0, volume.width(), volume.height(), volume.bScans().size(), 0xA02);
        for (GreyImage image : topFirst(volume)) {
            byte[] codestream = Jpeg2000Encoder.encode(image, quality);
            scans.i32(codestream.length).put(codestream);
        }
        TopconFile file = new TopconFile("FDA", volume).put("@IMG_JPEG", scans);
        if (volume.bScans().stream().allMatch(bScan -> bScan.boundary("ILM").isPresent())) {
            int count = volume.bScans().size();
            Packer contour =
                    new Packer(34).text("RETINA_1").at(22).i32(volume.width(), count, 2 * volume.width() * count);
            for (BScan bScan : volume.bScans()) {
                for (float row : bScan.boundary("ILM").get().toArray()) {
                    contour.u16(Float.isNaN(row) ? 0 : volume.height() - Math.round(row));
                }
            }
            file.put("@CONTOUR_INFO", contour.put(new byte[32]));
            // OCT-Converter cannot open a file that has just one surface.
            file.put("@CONTOUR_INFO#2", Packer.of(contour.toArray()).at(0).text("RETINA_4"));
        }
        return file;
    }

    /** Starts an .fds file, whose samples rise from a noise floor as those of the device do. */
    public static TopconFile fds(OctVolume volume) {
        int count = volume.bScans().size();
        Packer scans = new Packer()
                .u8(2)
                .i32(volume.width(), volume.height(), 16, count)
                .u8(0)
                .i32(2 * volume.width() * volume.height() * count);
        topFirst(volume).forEach(image -> scans.put(TestScans.words(image, 14_000, 100)));
        return new TopconFile("FDS", volume).put("@IMG_SCAN_03", scans);
    }

    private static List<GreyImage> topFirst(OctVolume volume) {
        List<GreyImage> images = new ArrayList<>(TestScans.images(volume));
        Collections.reverse(images);
        return images;
    }

    /** Sets a chunk. What follows a # in its name is not written, so that a name can repeat. */
    public TopconFile put(String name, Packer payload) {
        chunks.put(name, payload);
        return this;
    }

    /** Returns the chunks, to be edited or removed. */
    public Map<String, Packer> chunks() {
        return chunks;
    }

    public byte[] toArray() {
        Packer file = new Packer().text("FOCT" + kind).i32(2, 1000);
        chunks.forEach((key, payload) -> {
            String name = key.replaceFirst("#.*", "");
            file.u8(name.length()).text(name).i32(payload.length()).put(payload.toArray());
        });
        return file.u8(0).toArray();
    }
}
