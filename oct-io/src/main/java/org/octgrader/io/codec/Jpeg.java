package org.octgrader.io.codec;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import javax.imageio.ImageReader;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.ReadAhead;
import org.octgrader.io.spi.ScanSource;

/** JPEG pictures: baseline and progressive at 8 bits, and lossless at up to 16. */
final class Jpeg {
    private static final int LOSSLESS_FRAME = 0xC3;
    private static final int START_OF_SCAN = 0xDA;
    private static final int EXIF = 0xE1;
    private static final int COLOUR_PROFILE = 0xE2;
    private static final int COMMENT = 0xFE;
    private static final Pattern DAMAGE = Pattern.compile("(?i)corrupt|truncated|premature");

    private final ScanSource source;
    private final List<Long> profileMarkers = new ArrayList<>();
    private int frameType;

    private Jpeg(ScanSource source) {
        this.source = source;
    }

    static boolean matches(String head) {
        return head.startsWith("\377\330\377");
    }

    static Page open(ScanSource source) {
        return new Jpeg(source).readHeader();
    }

    private Page readHeader() {
        ReadAhead file = new ReadAhead(source, 1024);
        Fields frame = null;
        int orientation = 1;
        for (long at = 2; ; ) {
            Fields segment = file.at(at, 4).in(ByteOrder.BIG_ENDIAN);
            int marker = segment.u8(1);
            if (segment.u8(0) != 0xFF || marker == 0xFF) {
                at++;
                continue;
            } else if (marker == START_OF_SCAN) {
                break;
            } else if (marker == COLOUR_PROFILE) {
                profileMarkers.add(at + 1);
            } else if (marker == EXIF && file.at(at + 4, 5).text(0, 5).equals("Exif")) {
                orientation = TiffDirectories.exifOrientation(source.read(at + 10, Math.max(0, segment.u16(2) - 8)));
            } else if (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xCC) {
                if (frame != null) {
                    throw source.malformed("is a JPEG picture with two frame headers");
                }
                frameType = marker;
                frame = file.at(at + 4, 6).in(ByteOrder.BIG_ENDIAN);
            }
            at += 2 + segment.u16(2);
        }
        if (frame == null) {
            throw source.malformed("is not a JPEG picture of a known kind");
        }
        if (frameType > LOSSLESS_FRAME || (frameType != LOSSLESS_FRAME && frame.u8(0) != 8) || frame.u8(5) > 3) {
            throw source.unsupported(
                    "holds 12-bit lossy, arithmetic-coded, hierarchical or CMYK JPEG",
                    "Export it uncompressed, or as 8-bit or lossless JPEG");
        }
        return Page.of(source, frame.u16(3), frame.u16(1), orientation, this::decode);
    }

    private Channels decode() {
        byte[] bytes = source.read(0, source.size());
        // A colour profile, as screenshots carry, would make the JDK change the grey levels.
        profileMarkers.forEach(at -> bytes[at.intValue()] = (byte) COMMENT);
        ImageReader reader = frameType == LOSSLESS_FRAME ? losslessReader(bytes) : ImageReaders.jdk("jpeg");
        // The decoder only warns of missing data, and fills the rest of the picture with grey.
        AtomicBoolean damaged = new AtomicBoolean();
        reader.addIIOReadWarningListener((ignored, warning) -> {
            if (DAMAGE.matcher(warning).find()) {
                damaged.set(true);
            }
        });
        Channels channels = ImageReaders.decodeOnce(ScanSource.of(bytes, source.name()), reader);
        if (damaged.get()) {
            throw cutShort();
        }
        return channels;
    }

    private ImageReader losslessReader(byte[] bytes) {
        // This decoder is silent about a stream that ends early. DICOM may pad the end marker with one byte.
        if (!new String(bytes, bytes.length - 3, 3, StandardCharsets.ISO_8859_1).contains("\377\331")) {
            throw cutShort();
        }
        return ImageReaders.find("jpeg", "com.twelvemonkeys.")
                .orElseThrow(() -> source.unsupported(
                        "holds lossless JPEG, and ImageIO has no reader for it",
                        "Keep the META-INF/services entries of TwelveMonkeys imageio-jpeg when shading"));
    }

    private MalformedInputException cutShort() {
        return source.malformed("has JPEG data that is cut short or damaged");
    }
}
