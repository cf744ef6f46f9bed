package org.octgrader.io.dicom.writing;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.DicomStudy;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.Spacing;

/** The functional groups of a volume, which say where each B-scan lies: in the eye, and on the localizer. */
final class FrameGroups {
    // The most pairs of floats that one attribute holds.
    private static final int MOST_POINTS = 8191;

    private final OctVolume volume;
    private final DicomStudy.@Nullable Instance localizer;
    private final boolean sharedSpacing;

    FrameGroups(OctVolume volume, DicomStudy.@Nullable Instance localizer) {
        this.volume = volume;
        this.localizer = localizer;
        sharedSpacing =
                volume.bScans().stream().allMatch(bScan -> bScan.spacing().equals(volume.spacing()));
    }

    /** Returns the side of a pixel of the localizer in mm, where the length of a B-scan on it tells. */
    static OptionalDouble localizerPixel(OctVolume volume) {
        BScan first = volume.bScans().get(0);
        double millimetres = first.width()
                * first.spacing().aScan().millimetres().orElse(Double.NaN)
                / first.path().map(ScanPath::length).orElse(Double.NaN);
        return Double.isFinite(millimetres) ? OptionalDouble.of(millimetres) : OptionalDouble.empty();
    }

    Item shared(Item anatomy) {
        Item shared = new Item().sequence(Attribute.FRAME_ANATOMY_SEQUENCE, anatomy);
        if (sharedSpacing) {
            shared.sequence(Attribute.PIXEL_MEASURES_SEQUENCE, measures(volume.spacing()));
        }
        if (localizer != null) {
            shared.sequence(Attribute.REFERENCED_IMAGE_SEQUENCE, onLocalizer(localizer));
        }
        Item orientation = new Item();
        if (isPlaced()) {
            // The axes of DICOM point to the patient's left, back and top. On the fundus picture y runs down.
            ScanPath.Point along = direction();
            orientation.numbers(Attribute.IMAGE_ORIENTATION_PATIENT, along.x(), 0, -along.y(), 0, 1, 0);
        }
        return shared.sequence(Attribute.PLANE_ORIENTATION_SEQUENCE, orientation);
    }

    List<Item> perFrame() {
        boolean located =
                volume.bScans().stream().allMatch(bScan -> bScan.path().isPresent());
        List<Item> frames = new ArrayList<>();
        for (BScan bScan : volume.bScans()) {
            int place = frames.size() + 1;
            Item frame = new Item()
                    .sequence(
                            Attribute.FRAME_CONTENT_SEQUENCE,
                            new Item()
                                    .text(Attribute.STACK_ID, "1")
                                    .numbers(Attribute.IN_STACK_POSITION_NUMBER, place)
                                    .numbers(Attribute.DIMENSION_INDEX_VALUES, place))
                    .sequence(Attribute.PLANE_POSITION_SEQUENCE, position(place - 1));
            if (!sharedSpacing) {
                frame.sequence(Attribute.PIXEL_MEASURES_SEQUENCE, measures(bScan.spacing()));
            }
            if (localizer != null && located) {
                frame.sequence(
                        Attribute.OPHTHALMIC_FRAME_LOCATION_SEQUENCE,
                        location(onLocalizer(localizer), bScan.path().orElseThrow()));
            }
            frames.add(frame);
        }
        return frames;
    }

    private static Item onLocalizer(DicomStudy.Instance localizer) {
        return Item.reference(localizer).code(Attribute.PURPOSE_OF_REFERENCE_CODE_SEQUENCE, Code.LOCALIZER);
    }

    private static Item measures(Spacing spacing) {
        Item measures = new Item();
        OptionalDouble depth = spacing.depth().millimetres();
        OptionalDouble along = spacing.aScan().millimetres();
        if (depth.isPresent() && along.isPresent()) {
            measures.numbers(Attribute.PIXEL_SPACING, depth.getAsDouble(), along.getAsDouble());
        }
        spacing.bScan()
                .millimetres()
                .ifPresent(across -> measures.numbers(Attribute.SLICE_THICKNESS, across)
                        .numbers(Attribute.SPACING_BETWEEN_SLICES, across));
        return measures;
    }

    /** Positions are given only for a raster of known direction and spacing. Any others would be invented. */
    private boolean isPlaced() {
        return volume.details().order() != BScanOrder.AS_STORED
                && volume.spacing().bScan().millimetres().isPresent();
    }

    /** Returns the direction of the B-scans on the fundus picture, of length 1. */
    private ScanPath.Point direction() {
        if (volume.bScans().get(0).path().orElse(null) instanceof ScanPath.Line line) {
            return new ScanPath.Point(
                    (line.end().x() - line.start().x()) / line.length(),
                    (line.end().y() - line.start().y()) / line.length());
        }
        return volume.details().order() == BScanOrder.LEFT_TO_RIGHT
                ? new ScanPath.Point(0, -1)
                : new ScanPath.Point(1, 0);
    }

    private Item position(int index) {
        if (!isPlaced()) {
            return new Item();
        }
        // A lost B-scan leaves a gap in the numbers.
        int steps = Math.abs(volume.bScans().get(index).numberInFile().orElse(index)
                - volume.bScans().get(0).numberInFile().orElse(0));
        ScanPath.Point along = direction();
        // The B-scans step at right angles to themselves: upward, or to the right.
        double side = Math.signum(volume.details().order() == BScanOrder.LEFT_TO_RIGHT ? along.y() : along.x());
        double distance = side * steps * volume.spacing().bScan().millimetres().orElseThrow();
        return new Item().numbers(Attribute.IMAGE_POSITION_PATIENT, distance * along.y(), 0, distance * along.x());
    }

    /** The coordinates are pairs of row and column: two for a line, and one for each A-scan of a circle. */
    private Item location(Item reference, ScanPath path) {
        if (path instanceof ScanPath.Line line) {
            return reference
                    .text(Attribute.OPHTHALMIC_IMAGE_ORIENTATION, "LINEAR")
                    .numbers(
                            Attribute.REFERENCE_COORDINATES,
                            line.start().y(),
                            line.start().x(),
                            line.end().y(),
                            line.end().x());
        }
        ScanPath.Point centre = ((ScanPath.Circle) path).centre();
        double radius = path.start().distanceTo(centre);
        double start = Math.atan2(path.start().y() - centre.y(), path.start().x() - centre.x());
        // A disc circle runs temporal, superior, nasal, inferior: clockwise in a right eye.
        double turn = volume.laterality().orElse(null) == Laterality.OD ? 2 * Math.PI : -2 * Math.PI;
        int points = Math.min(volume.width(), MOST_POINTS);
        double[] pairs = new double[2 * points];
        for (int i = 0; i < points; i++) {
            pairs[2 * i] = centre.y() + radius * Math.sin(start + turn * i / points);
            pairs[2 * i + 1] = centre.x() + radius * Math.cos(start + turn * i / points);
        }
        return reference
                .text(Attribute.OPHTHALMIC_IMAGE_ORIENTATION, "NONLINEAR")
                .numbers(Attribute.REFERENCE_COORDINATES, pairs);
    }
}
