package org.octgrader.io.dicom;

import java.io.ByteArrayOutputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.codec.Channels;
import org.octgrader.io.codec.Page;
import org.octgrader.io.codec.Pictures;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.scan.Vendor;

/** Finds and decodes the frames of one DICOM file. */
final class DicomPixels {
    private record Fragment(long offset, long length) {}

    private final DicomFile file;
    private final ScanSource content;
    private final DataSet attributes;
    private final List<List<Fragment>> compressedFrames = new ArrayList<>();
    private final int present;

    DicomPixels(DicomFile file) {
        this.file = file;
        content = file.content();
        attributes = file.attributes();
        if (file.syntax() == TransferSyntax.OTHER) {
            throw content.unsupported(
                    "has the DICOM transfer syntax " + TransferSyntax.describe(attributes.text(Tag.TRANSFER_SYNTAX))
                            + ", which is not read",
                    TransferSyntax.remedy(attributes.text(Tag.TRANSFER_SYNTAX)));
        }
        if (file.pixelLength() < 0) {
            throw content.malformed("is cut short or damaged, and has no pixel data");
        }
        Limits.checkImage(content, file.width(), file.height());
        if (file.pixelLength() == DicomParser.UNDEFINED_LENGTH) {
            if (isRle()) {
                checkNativeFormat();
            }
            content.whileOpen(this::findFragments);
            present = Math.min(file.statedFrames(), compressedFrames.size());
        } else {
            checkNativeFormat();
            long bytes = Math.min(file.pixelLength(), content.size() - file.pixelOffset());
            present = (int) Math.min(file.statedFrames(), bytes / frameBytes());
        }
        if (present == 0) {
            throw content.malformed("ends before its first frame does");
        }
    }

    /** Returns how many of the stated frames the file holds. */
    int present() {
        return present;
    }

    int bitsStored() {
        int allocated = attributes.unsigned(Tag.BITS_ALLOCATED, 8);
        int stored = attributes.unsigned(Tag.BITS_STORED, allocated);
        return Math.max(1, Math.min(16, stored == 0 || stored > allocated ? allocated : stored));
    }

    private void checkNativeFormat() {
        int bits = attributes.unsigned(Tag.BITS_ALLOCATED, 8);
        boolean colour = attributes.text(Tag.PHOTOMETRIC).equals("RGB") && channels() == 3;
        if ((bits != 8 && bits != 16)
                || attributes.unsigned(Tag.PIXEL_REPRESENTATION, 0) != 0
                || (channels() != 1 && !colour)
                || attributes.text(Tag.PHOTOMETRIC).startsWith("PALETTE")) {
            throw content.unsupported(
                    "has DICOM pixels that are not unsigned 8-bit or 16-bit grey or RGB",
                    "Export it as standard Ophthalmic Tomography");
        }
    }

    private boolean isRle() {
        return file.syntax() == TransferSyntax.RLE;
    }

    boolean isWide() {
        return attributes.unsigned(Tag.BITS_ALLOCATED, 8) > 8;
    }

    // OCT-Converter states one sample for each pixel of its colour photographs.
    private int channels() {
        return attributes.text(Tag.PHOTOMETRIC).equals("RGB") ? 3 : attributes.unsigned(Tag.SAMPLES_PER_PIXEL, 1);
    }

    private long frameBytes() {
        return (long) file.width() * file.height() * channels() * attributes.unsigned(Tag.BITS_ALLOCATED, 8) / 8;
    }

    // The offset table, which is the first item, is often empty, so frames are told by their signatures instead.
    private List<List<Fragment>> findFragments() {
        List<Fragment> fragments = new ArrayList<>();
        long at = file.pixelOffset();
        while (content.contains(at, 8)) {
            Fields item = Fields.read(content, at, 8);
            if (((item.u16(0) << 16) | item.u16(2)) != DicomParser.ITEM || !content.contains(at + 8, item.u32(4))) {
                break;
            }
            if (at > file.pixelOffset()) {
                fragments.add(new Fragment(at + 8, item.u32(4)));
                Limits.checkCount(content, fragments.size(), Limits.RECORDS, "fragments");
            }
            at += 8 + item.u32(4);
        }
        if (!isRle()
                && !fragments.isEmpty()
                && !startsFrame(fragments.get(0))
                && DicomExam.vendor(attributes) == Vendor.ZEISS) {
            throw content.unsupported(
                    "is a Zeiss export whose frames are scrambled, not the JPEG 2000 that it declares",
                    "Export it as standard DICOM, or as a raw .img file");
        }
        // In a file that is cut short, fragments can equal frames in number by chance.
        boolean ended = content.contains(at, 4) && Fields.read(content, at, 4).i32(0) == 0xE0DDFFFE;
        boolean oneEach = isRle() || (ended && fragments.size() == file.statedFrames());
        for (Fragment fragment : fragments) {
            if (oneEach || compressedFrames.isEmpty() || (file.statedFrames() > 1 && startsFrame(fragment))) {
                compressedFrames.add(new ArrayList<>());
            }
            compressedFrames.get(compressedFrames.size() - 1).add(fragment);
        }
        return compressedFrames;
    }

    private boolean startsFrame(Fragment fragment) {
        return Pictures.startsJpegOfAnyKind(
                ScanSource.of(content.read(fragment.offset(), Math.min(8, fragment.length())), ""));
    }

    Channels decode(int frame) {
        if (compressedFrames.isEmpty()) {
            return masked(decodeNative(frame));
        }
        return isRle()
                ? masked(RleFrames.decode(joined(frame), file.width(), file.height(), channels(), isWide()))
                : Pictures.first(joined(frame)).decode();
    }

    /** Reads the header of a compressed frame, whose size outranks that in the attributes. */
    Optional<Page> firstCompressed() {
        try {
            return compressedFrames.isEmpty() || isRle() ? Optional.empty() : Optional.of(Pictures.first(joined(0)));
        } catch (MalformedInputException e) {
            return Optional.empty();
        }
    }

    private ScanSource joined(int frame) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        compressedFrames
                .get(frame)
                .forEach(fragment -> joined.writeBytes(content.read(fragment.offset(), fragment.length())));
        return ScanSource.of(joined.toByteArray(), content.name());
    }

    private Channels decodeNative(int frame) {
        long offset = file.pixelOffset() + frame * frameBytes();
        if (channels() == 1) {
            return new Channels(List.of(plane(offset, file.width())));
        } else if (attributes.unsigned(Tag.PLANAR_CONFIGURATION, 0) == 0) {
            return Channels.deinterleave(plane(offset, 3 * file.width()));
        }
        return new Channels(IntStream.range(0, 3)
                .mapToObj(channel -> plane(offset + channel * frameBytes() / 3, file.width()))
                .toList());
    }

    private Plane plane(long offset, int width) {
        boolean bigEndian = file.syntax() == TransferSyntax.BIG_ENDIAN;
        if (isWide()) {
            return Plane.readWords(
                    content, offset, width, file.height(), bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        } else if (!bigEndian || !file.pixelsInWords()) {
            return Plane.readBytes(content, offset, width, file.height());
        }
        // Each big-endian word holds two pixels, the second one first. A frame may start or end inside a word.
        Limits.checkImage(content, width, file.height());
        int skipped = (int) (offset - file.pixelOffset()) % 2;
        byte[] samples = new byte[width * file.height()];
        byte[] words = content.read(offset - skipped, (skipped + samples.length + 1) & ~1);
        for (int i = 0; i < samples.length; i++) {
            samples[i] = words[(i + skipped) ^ 1];
        }
        return Plane.of(width, file.height(), samples);
    }

    // The bits above the stored ones may hold anything.
    private Channels masked(Channels channels) {
        short mask = (short) ((1 << bitsStored()) - 1);
        for (Plane plane : channels.planes()) {
            if (plane instanceof Plane.Wide wide && bitsStored() < 16) {
                short[] samples = wide.samples();
                for (int i = 0; i < samples.length; i++) {
                    samples[i] &= mask;
                }
            }
        }
        return channels;
    }
}
