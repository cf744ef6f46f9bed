package org.octgrader.io.zeiss;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Patient;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;

/** Reads the raw export of Zeiss Cirrus, .img: bare bytes, of which only the name and the length tell anything. */
public final class CirrusReader implements ScanReader {
    private static final int LOCALIZER_WIDTH = 664;
    private static final int LOCALIZER_HEIGHT = 512;
    private static final double DEPTH_MM = 2;

    @Override
    public String format() {
        return "Zeiss IMG";
    }

    @Override
    public boolean recognises(ScanSource source) {
        String fileName = source.fileName();
        if (!fileName.toLowerCase(Locale.ROOT).endsWith(".img")) {
            return false;
        }
        CirrusName name = CirrusName.parse(fileName);
        // An Analyze volume has a header file beside it.
        return !name.scanType().isEmpty()
                || (CirrusShape.of(source, name).isPresent()
                        && source.sibling(fileName.substring(0, fileName.length() - 3) + "hdr")
                                .isEmpty());
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        CirrusName name = CirrusName.parse(source.fileName());
        CirrusShape shape = CirrusShape.of(source, name)
                .filter(found -> found.frameBytes() <= source.size())
                .orElseThrow(() -> source.unsupported(
                        "has " + source.size() + " bytes, which fits neither its name nor a known Cirrus scan",
                        "Copy it again, or give its size with OctVolume.fromPixels"));
        SeriesPlan plan = new SeriesPlan(source, shape.width(), shape.depth());
        int present = (int) (source.size() / shape.frameBytes());
        plan.addFrames(present, spacing(shape, name));
        plan.missing(shape.bScans() - present);
        plan.details()
                .vendor(Vendor.ZEISS)
                .device("Cirrus")
                .laterality(name.eye())
                .acquisitionTime(name.time())
                .patient(Patient.withId(name.patientId()))
                .region(name.region())
                .pattern(
                        shape.bScans() == 1
                                ? ScanPattern.LINE
                                : isCross(shape) ? ScanPattern.RADIAL : ScanPattern.RASTER);
        if (shape.isKnownButForDepth()) {
            plan.warn(
                    NoticeCode.GEOMETRY_GUESSED,
                    "the B-scans were taken as " + shape.depth() + " samples deep, where " + CirrusShape.USUAL_DEPTH
                            + " is usual");
        }
        if (name.scanType().isEmpty()) {
            plan.warn(
                    NoticeCode.GEOMETRY_GUESSED,
                    "the file was renamed, so it was taken for a Cirrus export by its length alone");
        } else {
            source.sibling(name.prefix() + "_lslo.bin")
                    .filter(file -> file.size() == LOCALIZER_WIDTH * LOCALIZER_HEIGHT)
                    .ifPresent(file -> plan.addPhotograph(
                            () -> new Photograph(List.of(Plane.readBytes(file, 0, LOCALIZER_WIDTH, LOCALIZER_HEIGHT)
                                    .toGrey(null)))));
        }
        plan.decoder(reading -> index -> reading.bScan(upright(source, shape, index), null));
        return List.of(plan.toSeries());
    }

    private static boolean isCross(CirrusShape shape) {
        return shape.bScans() == 2 && shape.width() >= 1000;
    }

    private static Spacing spacing(CirrusShape shape, CirrusName name) {
        if (name.region() == ScanRegion.ANTERIOR_SEGMENT) {
            return Spacing.UNKNOWN;
        }
        return new Spacing(
                Stated.distance(shape.extent() / shape.width(), Distance.Origin.ASSUMED),
                Stated.distance(DEPTH_MM / shape.depth(), Distance.Origin.ASSUMED),
                isCross(shape)
                        ? Distance.UNKNOWN
                        : Stated.distance(shape.extent() / shape.bScans(), Distance.Origin.ASSUMED));
    }

    // Each B-scan is stored turned by 180 degrees.
    private static Plane upright(ScanSource source, CirrusShape shape, int index) {
        ByteBuffer turned = ByteBuffer.allocate((int) shape.frameBytes());
        source.readInPieces(index * shape.frameBytes(), shape.frameBytes(), piece -> fillFromEnd(turned, piece));
        return Plane.of(shape.width(), shape.depth(), turned.array());
    }

    // The piece is little-endian and the target big-endian, so each long is reversed as it is copied.
    private static void fillFromEnd(ByteBuffer target, ByteBuffer piece) {
        int end = target.limit();
        int start = piece.position();
        int length = piece.remaining();
        for (int i = 0; i < length / 8; i++) {
            target.putLong(end - 8 - 8 * i, piece.getLong(start + 8 * i));
        }
        for (int i = length & ~7; i < length; i++) {
            target.put(end - 1 - i, piece.get(start + i));
        }
        target.limit(end - length);
    }
}
