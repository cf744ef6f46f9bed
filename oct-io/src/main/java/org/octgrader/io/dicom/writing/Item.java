package org.octgrader.io.dicom.writing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.scan.DicomStudy;
import org.octgrader.scan.GreyImage;

/** A DICOM data set that is being built: a file, or an item of a sequence. It is explicit little-endian, in UTF-8. */
final class Item {
    private static final int ITEM = 0xFFFEE000;
    private static final int PIXEL_DATA = 0x7FE00010;
    private static final Set<String> LONG_FORMS = Set.of("OB", "SQ", "UC", "UT");
    private static final Map<String, Integer> LONGEST = Map.of("SH", 16, "LO", 64, "PN", 194);

    private final Map<Attribute, byte[]> values = new EnumMap<>(Attribute.class);

    /** Sets one value of text. Characters that its form forbids become spaces, and what is too long is cut. */
    Item text(Attribute attribute, String text) {
        String allowed = switch (attribute.form) {
            case "UT" -> text.replaceAll("[\\p{Cntrl}&&[^\\r\\n]]", " ");
            case "SH", "LO", "PN", "UC" -> text.replaceAll("[\\p{Cntrl}\\\\]", " ");
            default -> text;
        };
        byte[] bytes = allowed.codePoints()
                .limit(LONGEST.getOrDefault(attribute.form, Integer.MAX_VALUE))
                .mapToObj(Character::toString)
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8);
        byte[] even = Arrays.copyOf(bytes, bytes.length + bytes.length % 2);
        Arrays.fill(even, bytes.length, even.length, (byte) (attribute.form.equals("UI") ? 0 : ' '));
        values.put(attribute, even);
        return this;
    }

    /** Sets numbers, as text or in binary, as the attribute has them. */
    Item numbers(Attribute attribute, double... numbers) {
        if (attribute.form.equals("DS") || attribute.form.equals("IS")) {
            // Nine digits leave room for a sign and an exponent in the 16 characters of a decimal string.
            return text(
                    attribute,
                    Arrays.stream(numbers)
                            .mapToObj(number -> new BigDecimal(number, new MathContext(9)).stripTrailingZeros())
                            .map(number ->
                                    number.toPlainString().length() <= 16 ? number.toPlainString() : number.toString())
                            .collect(Collectors.joining("\\")));
        }
        ByteBuffer bytes = buffer(numbers.length * (attribute.form.equals("US") ? 2 : 4));
        for (double number : numbers) {
            switch (attribute.form) {
                case "US" -> bytes.putShort((short) number);
                case "UL" -> bytes.putInt((int) number);
                case "FL" -> bytes.putFloat((float) number);
                default -> throw new IllegalArgumentException(attribute + " holds no numbers");
            }
        }
        return bytes(attribute, bytes);
    }

    /** Sets an attribute whose value is the tag of another. */
    Item pointer(Attribute attribute, Attribute target) {
        return bytes(attribute, putTag(buffer(4), target.tag));
    }

    /** Adds attributes that must be there even where nothing is known. */
    Item empty(Attribute... attributes) {
        Stream.of(attributes).forEach(attribute -> values.put(attribute, new byte[0]));
        return this;
    }

    Item code(Attribute attribute, Code code) {
        return sequence(attribute, code.toItem());
    }

    Item sequence(Attribute attribute, Item item) {
        return sequence(attribute, List.of(item));
    }

    /** Encodes the items at once, so later changes to them are not seen. */
    Item sequence(Attribute attribute, List<Item> items) {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        for (Item item : items) {
            byte[] content = item.encode();
            encoded.writeBytes(array(putTag(buffer(8), ITEM).putInt(content.length)));
            encoded.writeBytes(content);
        }
        values.put(attribute, encoded.toByteArray());
        return this;
    }

    /** Returns an item that refers to another DICOM object. */
    static Item reference(DicomStudy.Instance instance) {
        return new Item()
                .text(Attribute.REFERENCED_SOP_CLASS_UID, instance.classUid())
                .text(Attribute.REFERENCED_SOP_INSTANCE_UID, instance.uid());
    }

    /** Writes this as a file, with 8-bit frames if there are any, and leaves the stream open. */
    void writeFile(DicomStudy.Instance instance, List<GreyImage> frames, OutputStream out) throws IOException {
        text(Attribute.SPECIFIC_CHARACTER_SET, "ISO_IR 192")
                .text(Attribute.SOP_CLASS_UID, instance.classUid())
                .text(Attribute.SOP_INSTANCE_UID, instance.uid());
        Item meta = new Item()
                .bytes(Attribute.FILE_META_INFORMATION_VERSION, buffer(2).put(1, (byte) 1))
                .text(Attribute.MEDIA_STORAGE_SOP_CLASS_UID, instance.classUid())
                .text(Attribute.MEDIA_STORAGE_SOP_INSTANCE_UID, instance.uid())
                .text(Attribute.TRANSFER_SYNTAX_UID, "1.2.840.10008.1.2.1")
                .text(Attribute.IMPLEMENTATION_CLASS_UID, Uids.of("OctGrader"));
        meta.numbers(Attribute.FILE_META_INFORMATION_GROUP_LENGTH, meta.encode().length);
        long pixels = frames.stream()
                .mapToLong(frame -> (long) frame.width() * frame.height())
                .sum();
        if (pixels > 0xFFFFFFFEL) {
            throw new UnsupportedInputException(
                    "the volume", "takes more than the 4 GB that a DICOM file holds", "Export it as NIfTI");
        }
        out.write(new byte[128]);
        out.write("DICM".getBytes(StandardCharsets.US_ASCII));
        out.write(meta.encode());
        out.write(encode());
        if (!frames.isEmpty()) {
            out.write(header(PIXEL_DATA, "OB", pixels + pixels % 2));
            for (GreyImage frame : frames) {
                out.write(frame.toArray());
            }
            out.write(new byte[(int) (pixels % 2)]);
        }
    }

    private byte[] encode() {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        values.forEach((attribute, value) -> {
            encoded.writeBytes(header(attribute.tag, attribute.form, value.length));
            encoded.writeBytes(value);
        });
        return encoded.toByteArray();
    }

    private static byte[] header(int tag, String form, long length) {
        boolean longForm = LONG_FORMS.contains(form);
        if (!longForm && length > 0xFFFF) {
            throw new UnsupportedInputException(
                    "the volume", "has a value that is too long for its DICOM attribute", "Export it as NIfTI");
        }
        ByteBuffer header = putTag(buffer(longForm ? 12 : 8), tag).put(form.getBytes(StandardCharsets.US_ASCII));
        return array(longForm ? header.putInt(8, (int) length) : header.putShort((short) length));
    }

    private Item bytes(Attribute attribute, ByteBuffer value) {
        values.put(attribute, array(value));
        return this;
    }

    private static ByteBuffer putTag(ByteBuffer bytes, int tag) {
        return bytes.putShort((short) (tag >>> 16)).putShort((short) tag);
    }

    private static ByteBuffer buffer(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each was allocated by buffer().
    private static byte[] array(ByteBuffer bytes) {
        return bytes.array();
    }
}
