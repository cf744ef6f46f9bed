package org.octgrader.io.testing;

import java.nio.ByteOrder;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;

/** Builds a DICOM data set: a file, or an item of a sequence. */
public final class DicomBuilder {
    public static final String IMPLICIT = "1.2.840.10008.1.2";
    public static final String EXPLICIT = IMPLICIT + ".1";

    private static final int PIXEL_DATA = 0x7FE00010;

    private record Attribute(String form, Consumer<Packer> value, List<DicomBuilder> items, boolean delimited) {}

    private final Map<Integer, Attribute> attributes = new TreeMap<>();

    /** Starts an Ophthalmic Tomography file with native 8-bit pixels and the functional groups of a raster. */
    public static DicomBuilder of(OctVolume volume) {
        double[] mm = TestScans.millimetres(volume);
        Patient patient = TestScans.patient(volume);
        List<DicomBuilder> frames = new ArrayList<>();
        Packer pixels = new Packer();
        for (GreyImage image : TestScans.images(volume)) {
            frames.add(frame(frames.size(), mm[2]));
            pixels.put(image.toArray());
        }
        return new DicomBuilder()
                .text(0x00080016, "UI", "1.2.840.10008.5.1.4.1.1.77.1.5.4")
                .text(
                        0x0008002A,
                        "DT",
                        TestScans.time(volume)
                                .map(DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT)::format)
                                .orElse(""))
                .text(0x00080060, "CS", "OPT")
                .text(0x00080070, "LO", "Heidelberg Engineering")
                .text(
                        0x00100010,
                        "PN",
                        patient.familyName().orElse("") + "^"
                                + patient.givenName().orElse(""))
                .text(0x00100020, "LO", patient.id().orElse(""))
                .text(
                        0x00100030,
                        "DA",
                        patient.birthDate()
                                .map(DateTimeFormatter.BASIC_ISO_DATE::format)
                                .orElse(""))
                .text(0x00100040, "CS", TestScans.sex(volume))
                .text(0x0020000E, "UI", "2.25.1")
                .text(0x00200062, "CS", TestScans.side(volume))
                .unsigned(0x00280002, 1)
                .text(0x00280004, "CS", "MONOCHROME2")
                .text(0x00280008, "IS", String.valueOf(frames.size()))
                .unsigned(0x00280010, volume.height())
                .unsigned(0x00280011, volume.width())
                .unsigned(0x00280103, 0)
                .sequence(
                        0x52009229,
                        new DicomBuilder()
                                .sequence(0x00209116, new DicomBuilder().text(0x00200037, "DS", "1\\0\\0\\0\\1\\0"))
                                .sequence(
                                        0x00289110,
                                        new DicomBuilder()
                                                .text(0x00280030, "DS", (float) mm[1] + "\\" + (float) mm[0])))
                .sequence(0x52009230, frames.toArray(DicomBuilder[]::new))
                .pixels(8, 8, pixels.toArray());
    }

    /** Returns the functional groups of the frame at a place in a raster, counted from 0. */
    public static DicomBuilder frame(int place, double stepMillimetres) {
        return new DicomBuilder()
                .sequence(0x00209111, new DicomBuilder().binary(0x00209057, "UL", value -> value.i32(place + 1)))
                .sequence(
                        0x00209113,
                        new DicomBuilder().text(0x00200032, "DS", "0\\0\\" + (float) (place * stepMillimetres)));
    }

    /** Returns an RLE frame of these segments. Pairs of equal bytes become runs, and all others literals. */
    public static byte[] rle(byte[]... segments) {
        Packer header = new Packer().i32(segments.length);
        Packer body = new Packer();
        for (byte[] segment : segments) {
            header.i32(64 + body.length());
            for (int i = 0; i < segment.length; ) {
                boolean run = i + 1 < segment.length && segment[i] == segment[i + 1];
                body.u8(run ? 255 : 0).u8(segment[i]);
                i += run ? 2 : 1;
            }
        }
        return header.put(new byte[64 - header.length()]).put(body.toArray()).toArray();
    }

    /** Returns a DICOMDIR that names these files. */
    public static byte[] index(String... paths) {
        return new DicomBuilder()
                .sequence(
                        0x00041220,
                        Stream.of(paths)
                                .map(path -> new DicomBuilder().text(0x00041500, "CS", path))
                                .toArray(DicomBuilder[]::new))
                .toArray(EXPLICIT);
    }

    /** Returns an item of a code sequence. */
    public static DicomBuilder code(String value, String meaning) {
        return new DicomBuilder().text(0x00080100, "SH", value).text(0x00080104, "LO", meaning);
    }

    public DicomBuilder text(int tag, String form, String text) {
        return binary(
                tag,
                form,
                value -> value.text(text.length() % 2 == 0 ? text : text + (form.equals("UI") ? "\0" : " ")));
    }

    public DicomBuilder unsigned(int tag, int number) {
        return binary(tag, "US", value -> value.u16(number));
    }

    public DicomBuilder binary(int tag, String form, Consumer<Packer> value) {
        attributes.put(tag, new Attribute(form, value, List.of(), false));
        return this;
    }

    /** Sets a sequence. One of several items has undefined lengths, so that a file holds both forms. */
    public DicomBuilder sequence(int tag, DicomBuilder... items) {
        attributes.put(tag, new Attribute("SQ", value -> {}, List.of(items), items.length > 1));
        return this;
    }

    public DicomBuilder remove(int tag) {
        attributes.remove(tag);
        return this;
    }

    public DicomBuilder pixels(int bitsAllocated, int bitsStored, byte[] samples) {
        return unsigned(0x00280100, bitsAllocated)
                .unsigned(0x00280101, bitsStored)
                .unsigned(0x00280102, bitsStored - 1)
                .binary(
                        PIXEL_DATA,
                        bitsAllocated == 8 ? "OB" : "OW",
                        value -> value.put(samples).put(new byte[samples.length % 2]));
    }

    /** Sets compressed pixel data with an empty offset table. */
    public DicomBuilder fragments(List<byte[]> fragments) {
        Consumer<Packer> items = value -> {
            value.u16(0xFFFE, 0xE000).i32(0);
            fragments.forEach(bytes -> value.u16(0xFFFE, 0xE000)
                    .i32(bytes.length + bytes.length % 2)
                    .put(bytes)
                    .put(new byte[bytes.length % 2]));
        };
        attributes.put(PIXEL_DATA, new Attribute("OB", items, List.of(), true));
        return this;
    }

    public byte[] toArray(String transferSyntax) {
        byte[] meta = new DicomBuilder().text(0x00020010, "UI", transferSyntax).encode(EXPLICIT);
        byte[] body = encode(transferSyntax);
        return new Packer(128)
                .at(128)
                .text("DICM")
                .u16(2, 0)
                .text("UL")
                .u16(4)
                .i32(meta.length)
                .put(meta)
                .put(transferSyntax.endsWith(".99") ? MatFiles.deflate(body, true) : body)
                .toArray();
    }

    /** Encodes the data set alone, with no preamble. */
    public byte[] encode(String syntax) {
        ByteOrder order = syntax.equals(IMPLICIT + ".2") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        Packer out = new Packer().order(order);
        attributes.forEach((tag, attribute) -> {
            Packer value = new Packer().order(order);
            attribute.value().accept(value);
            for (DicomBuilder item : attribute.items()) {
                byte[] content = item.encode(syntax);
                value.u16(0xFFFE, 0xE000)
                        .i32(attribute.delimited() ? -1 : content.length)
                        .put(content);
                if (attribute.delimited()) {
                    value.u16(0xFFFE, 0xE00D).i32(0);
                }
            }
            int length = attribute.delimited() ? -1 : value.length();
            out.u16(tag >>> 16, tag & 0xFFFF);
            if (syntax.equals(IMPLICIT)) {
                out.i32(length);
            } else if (Set.of("SQ", "OB", "OW").contains(attribute.form())) {
                out.text(attribute.form()).u16(0).i32(length);
            } else {
                out.text(attribute.form()).u16(length);
            }
            out.put(value.toArray());
            if (attribute.delimited()) {
                out.u16(0xFFFE, 0xE0DD).i32(0);
            }
        });
        return out.toArray();
    }
}
