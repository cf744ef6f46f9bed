package org.octgrader.io.testing;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;

/** Builds a Heidelberg E2E container record by record. Stored pixels are darker by a gain that the file states. */
public final class E2eFile {
    public static final int IMAGE = 0x40000000;
    public static final int B_SCAN_INFO = 10004;
    /** The size of a degree in the model eye that these files describe. */
    public static final double MM_PER_DEGREE = 1.02302 / (17.21 / 7.7 + 1.247);

    private static final int SLOTS = 512;
    private static final int GAIN_EXPONENT = 2;

    /** One record; the payload can be edited until the file is written. */
    public record Entry(int patient, int study, int series, int slice, int type, Packer payload) {}

    private final List<Entry> entries = new ArrayList<>();

    /** Writes one series for each volume; volumes with the same patient share a patient record. */
    public static byte[] write(OctVolume... volumes) {
        E2eFile file = new E2eFile();
        List<Patient> patients = Arrays.stream(volumes).map(TestScans::patient).toList();
        for (int i = 0; i < volumes.length; i++) {
            file.addVolume(1 + patients.indexOf(patients.get(i)), 1 + i, volumes[i]);
        }
        return file.toArray();
    }

    /** Returns the records, to be edited or removed. */
    public List<Entry> entries() {
        return entries;
    }

    public List<Packer> payloads(int type) {
        return entries.stream()
                .filter(entry -> entry.type() == type)
                .map(Entry::payload)
                .toList();
    }

    public E2eFile add(int patient, int study, int series, int slice, int type, Packer payload) {
        entries.add(new Entry(patient, study, series, slice, type, payload));
        return this;
    }

    /** Adds a horizontal raster, the lowest line first, to the study that has the number of its patient. */
    public E2eFile addVolume(int patient, int series, OctVolume volume) {
        Patient person = TestScans.patient(volume);
        int count = volume.bScans().size();
        add(
                patient,
                -1,
                -1,
                -1,
                9,
                new Packer(131)
                        .text(person.givenName().orElse(""))
                        .at(31)
                        .text(person.familyName().orElse(""))
                        .at(93)
                        .f64(VolFiles.oleBirthDate(person))
                        .text(TestScans.sex(volume))
                        .at(102)
                        .text(person.id().orElse("")));
        add(patient, patient, series, -1, 11, new Packer(27).at(14).text(TestScans.side(volume)));
        add(patient, patient, series, -1, 3, new Packer(99).at(4).text(TestScans.side(volume)));
        add(patient, patient, series, -1, 9005, strings("Retina"));
        add(patient, patient, series, -1, 9006, strings("OCT ART Volume"));
        add(patient, patient, series, -1, 9007, strings("Infra-Red", "IR"));
        add(patient, patient, series, -1, 9008, strings("OCT", "OCT"));
        add(patient, patient, series, -1, IMAGE, image(TestScans.localizer(volume)));
        Packer divisors = new Packer(16).at(12).i32(count);
        add(patient, patient, series, -1, 10010, divisors);
        double[] mm = TestScans.millimetres(volume);
        double half = volume.width() * mm[0] / MM_PER_DEGREE / 2;
        for (int index = 0; index < count; index++) {
            BScan bScan = volume.bScans().get(index);
            double y = ((count - 1) / 2.0 - index) * mm[2] / MM_PER_DEGREE;
            divisors.f32(1 + index);
            add(
                    patient,
                    patient,
                    series,
                    2 * index,
                    B_SCAN_INFO,
                    new Packer(428)
                            .at(4)
                            .i32(volume.height(), volume.width())
                            .f32(-half, y, half, y)
                            .at(32)
                            .f32((1 + index) << GAIN_EXPONENT, mm[1])
                            .at(60)
                            .i32(volume.width(), count, index, 1)
                            .at(88)
                            .i64(VolFiles.fileTime(volume))
                            .at(156)
                            .f32(bScan.vendorQuality().orElse(Float.MAX_VALUE)));
            add(patient, patient, series, 2 * index, IMAGE, bScan(bScan.image()));
            if (bScan.boundary("ILM").isPresent()) {
                Packer line = new Packer(36).at(12).i32(volume.width()).at(36);
                IntStream.range(0, volume.width())
                        .forEach(x ->
                                line.f32(bScan.boundary("ILM").get().rowAt(x).orElse(Float.MAX_VALUE)));
                add(patient, patient, series, 2 * index, 10019, line);
            }
        }
        return this;
    }

    /** Returns the payload of an alignment record. */
    public static Packer alignment(double shiftX, double shiftY, double shear) {
        return new Packer(100).at(4).f32(1, 0, shiftX).at(28).f32(shear, 1, shiftY);
    }

    /** Returns the payload of an 8-bit image. */
    public static Packer image(GreyImage image) {
        return imageHeader(image, 1, 0x02010201).put(image.toArray());
    }

    private static Packer strings(String... texts) {
        Packer list = new Packer().i32(texts.length, 64);
        Arrays.stream(texts).forEach(text -> list.put(Arrays.copyOf(text.getBytes(StandardCharsets.UTF_16LE), 64)));
        return list;
    }

    private static Packer bScan(GreyImage image) {
        Packer payload = imageHeader(image, 2, 0x02200201);
        for (byte grey : image.toArray()) {
            payload.u16(grey == 0 ? 0 : (VolFiles.LINEAR_BITS[grey & 0xFF] >> 13) - ((64 + GAIN_EXPONENT) << 10));
        }
        return payload;
    }

    private static Packer imageHeader(GreyImage image, int bytesPerPixel, int type) {
        int pixels = image.width() * image.height();
        return new Packer(20 + bytesPerPixel * pixels)
                .i32(20 + bytesPerPixel * pixels, type, pixels, image.height(), image.width());
    }

    /** Writes a directory, then its records, and so on. */
    public byte[] toArray() {
        Packer file = new Packer(88)
                .text("CMDb")
                .at(12)
                .i32(100)
                .at(36)
                .text("MDbMDir")
                .at(48)
                .i32(100)
                .at(72)
                .i32(SLOTS);
        int previous = 0;
        for (int first = 0; first < entries.size(); first += SLOTS) {
            int slots = Math.min(SLOTS, entries.size() - first);
            int directory = file.length();
            file.at(directory)
                    .put(new Packer(52 + 44 * slots)
                            .text("MDbDir")
                            .at(12)
                            .i32(100)
                            .at(36)
                            .i32(slots, directory, previous)
                            .toArray());
            for (int slot = 0; slot < slots; slot++) {
                append(file, entries.get(first + slot), directory + 52 + 44 * slot);
            }
            previous = directory;
        }
        return file.at(76).i32(previous).toArray();
    }

    private static void append(Packer file, Entry entry, int entryOffset) {
        byte[] payload = entry.payload().toArray();
        int offset = file.length();
        int channel = entry.slice() >= 0 ? 1 : entry.type() == IMAGE ? 0 : -1;
        int[] fields = {
            entryOffset, offset, payload.length, 0, entry.patient(), entry.study(), entry.series(), entry.slice()
        };
        byte[] key = new Packer().i32(fields).u16(channel, 0).i32(entry.type()).toArray();
        int sum = IntStream.range(0, payload.length).map(i -> payload[i] & 0xFF).sum();
        file.at(entryOffset).put(key).i32(0x87654321 + Arrays.stream(fields).sum() + channel + entry.type());
        file.at(offset)
                .text("MDbData\0\0\0\0\0")
                .i32(0x12435687 + sum)
                .put(key)
                .i32(0x8765431C + entryOffset)
                .put(payload);
    }
}
