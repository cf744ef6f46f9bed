package org.octgrader.io.dicom;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.ReadAhead;
import org.octgrader.io.decode.SourceStream;
import org.octgrader.io.spi.ScanSource;

/** Reads the attributes of a DICOM file up to its pixel data. Used once, on one thread. */
final class DicomParser {
    static final long UNDEFINED_LENGTH = 0xFFFFFFFFL;
    static final int ITEM = 0xFFFEE000;

    private static final int PREAMBLE = 132;
    private static final int ITEM_END = 0xFFFEE00D;
    private static final int SEQUENCE_END = 0xFFFEE0DD;
    private static final int PIXEL_DATA = 0x7FE00010;
    private static final int LONGEST_VALUE = 1 << 18;
    private static final long MAX_INFLATED = 1L << 30;
    private static final Set<String> LONG_FORMS =
            Set.of("OB", "OD", "OF", "OL", "OV", "OW", "SQ", "SV", "UC", "UN", "UR", "UT", "UV");
    // Without a preamble: an early element of group 2 or 8, then a VR or a short length.
    private static final Pattern BARE_START =
            Pattern.compile("(?s)[\\x02\\x08]\\x00[\\x00-\\x18]\\x00([A-Z]{2}..|[^\\x00]\\x00{3}).*");

    private record Element(int tag, String form, long length) {}

    private ScanSource source;
    private ReadAhead file;
    private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    private long at;
    private long pixelLength = -1;
    private boolean pixelsInWords;
    private int items;

    private DicomParser(ScanSource source) {
        this.source = source;
        file = new ReadAhead(source, 8192);
    }

    static boolean recognises(ScanSource source) {
        return hasPreamble(source) || BARE_START.matcher(source.head(8)).matches();
    }

    private static boolean hasPreamble(ScanSource source) {
        return source.size() >= PREAMBLE && source.head(PREAMBLE).endsWith("DICM");
    }

    static DicomFile parse(ScanSource source) {
        return source.whileOpen(() -> new DicomParser(source).parse());
    }

    private DicomFile parse() {
        ScanSource original = source;
        at = hasPreamble(source) ? PREAMBLE : 0;
        DataSet attributes = new DataSet();
        boolean explicitMeta = looksExplicit();
        while (file.at(at, 2).u16(0) == 2) {
            readValue(attributes, nextElement(explicitMeta), explicitMeta, 0);
        }
        TransferSyntax syntax = TransferSyntax.of(attributes.text(Tag.TRANSFER_SYNTAX));
        if (syntax == TransferSyntax.DEFLATED) {
            inflate();
        } else if (syntax == TransferSyntax.BIG_ENDIAN) {
            order = ByteOrder.BIG_ENDIAN;
        }
        // Home-made files often state one encoding and use the other.
        readDataSet(attributes, source.size(), looksExplicit(), 0);
        return new DicomFile(original, attributes, syntax, source, at, pixelLength, pixelsInWords);
    }

    private boolean looksExplicit() {
        return file.at(at, 6).text(4, 2).matches("[A-Z]{2}");
    }

    private void inflate() {
        long limit = Math.min(MAX_INFLATED, Runtime.getRuntime().maxMemory() / 4);
        Inflater inflater = new Inflater(true);
        try (InputStream inflated = new InflaterInputStream(SourceStream.of(source, at, source.size()), inflater)) {
            byte[] content = inflated.readNBytes((int) limit);
            if (content.length == limit) {
                throw source.unsupported(
                        "inflates to more than " + (limit >> 20) + " MB", "Export it without deflation");
            }
            source = ScanSource.of(content, source.name());
        } catch (IOException e) {
            throw source.malformed("has deflated content that is cut short or damaged", e);
        } finally {
            inflater.end();
        }
        file = new ReadAhead(source, 8192);
        at = 0;
    }

    private void readDataSet(DataSet target, long end, boolean explicit, int depth) {
        while (at < end) {
            Element element = nextElement(explicit);
            if (element.tag() == ITEM_END && depth > 0) {
                return;
            } else if (element.tag() == PIXEL_DATA && depth == 0) {
                pixelLength = element.length();
                pixelsInWords = element.form().equals("OW");
                return;
            }
            readValue(target, element, explicit, depth);
        }
    }

    private void readValue(DataSet target, Element element, boolean explicit, int depth) {
        Tag tag = Tag.of(element.tag());
        boolean wantedSequence = tag != null && tag.isSequence();
        if (wantedSequence || element.length() == UNDEFINED_LENGTH) {
            List<DataSet> read =
                    readItems(endOf(element), explicit && !element.form().equals("UN"), depth + 1, wantedSequence);
            if (tag != null) {
                target.put(tag, read);
            }
            return;
        }
        long end = endOf(element);
        if (tag != null && element.length() <= LONGEST_VALUE) {
            target.put(tag, file.at(at, (int) element.length()).in(order));
        }
        at = end;
    }

    private List<DataSet> readItems(long end, boolean explicit, int depth, boolean wanted) {
        Limits.checkCount(source, depth, Limits.NESTING, "levels of nesting");
        List<DataSet> read = new ArrayList<>();
        while (at < end) {
            Element item = nextElement(explicit);
            if (item.tag() == SEQUENCE_END) {
                break;
            } else if (item.tag() != ITEM) {
                throw source.malformed("has a DICOM sequence that holds something other than items");
            }
            Limits.checkCount(source, ++items, Limits.RECORDS, "items");
            if (!wanted && item.length() != UNDEFINED_LENGTH) {
                at = endOf(item);
                continue;
            }
            DataSet content = new DataSet();
            readDataSet(content, endOf(item), explicit, depth);
            if (wanted) {
                read.add(content);
            }
        }
        return read;
    }

    /** Returns where a value that starts here ends; past any file where a delimiter ends it. */
    private long endOf(Element element) {
        if (element.length() == UNDEFINED_LENGTH) {
            return Long.MAX_VALUE;
        } else if (!source.contains(at, element.length())) {
            throw source.malformed("is cut short or damaged: a DICOM attribute runs past its end");
        }
        return at + element.length();
    }

    private Element nextElement(boolean explicit) {
        Fields header = file.at(at, 8).in(order);
        at += 8;
        int tag = (header.u16(0) << 16) | header.u16(2);
        if (!explicit || header.u16(0) == 0xFFFE) {
            return new Element(tag, "", header.u32(4));
        }
        String form = header.text(4, 2);
        if (!LONG_FORMS.contains(form)) {
            return new Element(tag, form, header.u16(6));
        }
        at += 4;
        return new Element(tag, form, file.at(at - 4, 4).in(order).u32(0));
    }
}
