package org.octgrader.io.dicom;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.codec.Page;
import org.octgrader.io.decode.ExportNotes;
import org.octgrader.io.decode.ScanGeometry;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.Distance;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Spacing;

/** Puts the frames of one volume, from one file or many, in order, and works out their spacing. */
final class DicomSeries {
    private static final String CIRCLES_AND_RASTER = "128286";
    private static final String CIRCLES_AND_RADIAL = "128287";
    private static final String GRID = "128288";

    private final List<DicomFrame> frames;
    private final DicomFrame first;
    private final List<DicomFile> files;
    private final int[] numbers;

    DicomSeries(List<DicomFrame> unordered) {
        List<DicomFrame> sorted =
                unordered.stream().sorted(DicomFrame.STATED_ORDER).toList();
        files = sorted.stream().map(DicomFrame::file).distinct().toList();
        // Instance numbers can be missing or arbitrary, and then positions are all there is.
        if (files.size() > 1 && !counts(sorted, DicomFrame::inStackPosition) && hasDistinctPositions(sorted)) {
            List<DicomFrame> byPosition = new ArrayList<>(sorted);
            byPosition.sort(Comparator.comparingDouble(DicomFrame::planeOffset));
            if (sorted.get(0).planeOffset() > sorted.get(sorted.size() - 1).planeOffset()) {
                Collections.reverse(byPosition);
            }
            sorted = byPosition;
        }
        frames = sorted;
        first = frames.get(0);
        if (counts(frames, DicomFrame::inStackPosition)) {
            // One file of a series is not short of the frames before it.
            int start = frames.size() == 1 ? first.inStackPosition() : 1;
            numbers = frames.stream()
                    .mapToInt(frame -> frame.inStackPosition() - start)
                    .toArray();
        } else if (files.size() == frames.size() && counts(frames, DicomFrame::instanceNumber)) {
            numbers = frames.stream()
                    .mapToInt(frame -> frame.instanceNumber() - first.instanceNumber())
                    .toArray();
        } else {
            numbers = IntStream.range(0, frames.size()).toArray();
        }
    }

    /** Returns whether a number counts the frames upward, with no more gaps than lost files would explain. */
    private static boolean counts(List<DicomFrame> frames, ToIntFunction<DicomFrame> number) {
        int[] values = frames.stream().mapToInt(number).toArray();
        return values[0] >= 0
                && (values[0] > 0 || values.length > 1)
                && values[values.length - 1] - values[0] < 2 * values.length
                && IntStream.range(1, values.length).allMatch(i -> values[i] > values[i - 1]);
    }

    private static boolean hasDistinctPositions(List<DicomFrame> frames) {
        return frames.stream()
                        .mapToDouble(DicomFrame::planeOffset)
                        .filter(Double::isFinite)
                        .distinct()
                        .count()
                == frames.size();
    }

    SeriesPlan plan(String name, Function<String, Optional<DicomFile>> photographByUid) {
        DicomFile file = first.file();
        Optional<Page> stream = first.pixels().firstCompressed();
        int width = stream.map(Page::width).orElse(file.width());
        int height = stream.map(Page::height).orElse(file.height());
        SeriesPlan plan =
                files.size() == 1 ? new SeriesPlan(file.content(), width, height) : new SeriesPlan(name, width, height);
        if (width != file.width() || height != file.height()) {
            plan.warn(
                    NoticeCode.GEOMETRY_GUESSED,
                    "the compressed frames differ in size from what the DICOM attributes state");
        }
        DicomExam.describe(plan.details(), first, files);
        if (!file.statesOct()) {
            plan.warn(
                    NoticeCode.DETAIL_ASSUMED,
                    "the file is a secondary capture, and does not say that it holds B-scans");
        }
        int cutOff = frames.stream()
                .filter(frame -> frame.index() == 0)
                .mapToInt(frame -> frame.file().statedFrames() - frame.pixels().present())
                .sum();
        plan.missing(Math.max(cutOff, numbers[numbers.length - 1] - numbers[0] + 1 - frames.size()));
        if (file.attributes().unsigned(Tag.CONCATENATION_TOTAL, 0) > files.size()) {
            plan.warn(
                    NoticeCode.FILE_DAMAGED,
                    "the volume was split over more files than were read, so B-scans are missing");
        }

        Map<Integer, ScanPath> paths = paths();
        String code = DicomExam.patternCode(file.attributes());
        ScanGeometry geometry = ScanGeometry.of(paths);
        ScanPattern pattern = pattern(code, geometry, !paths.isEmpty());
        geometry.applyTo(plan, pattern);
        if (code.equals(CIRCLES_AND_RASTER) || code.equals(CIRCLES_AND_RADIAL)) {
            plan.details().region(ScanRegion.OPTIC_DISC);
        }
        Optional<DicomFile> localizer =
                first.localizerUid().isEmpty() ? Optional.empty() : photographByUid.apply(first.localizerUid());
        localizer.ifPresent(found -> plan.addPhotograph(() -> DicomGreyLevels.photograph(found)));
        Optional<ExportNotes> exported =
                ExportNotes.parse(file.attributes().typedText(Tag.EXPORT_NOTES), width, height, frames.size());
        // In our own exports the stated spacing holds even across a lost B-scan.
        Distance across = exported.isPresent()
                ? stored(first, Tag.SPACING_BETWEEN_SLICES, 0)
                : frames.size() > 1
                                && (pattern == ScanPattern.RASTER
                                        || (pattern == null && code.isEmpty() && !geometry.aroundDisc()))
                        ? across(plan, geometry, localizer)
                        : Distance.UNKNOWN;
        for (int i = 0; i < frames.size(); i++) {
            // Between rows comes first.
            plan.addFrame(
                    numbers[i],
                    new Spacing(
                            stored(frames.get(i), Tag.PIXEL_SPACING, 1),
                            stored(frames.get(i), Tag.PIXEL_SPACING, 0),
                            across));
        }
        exported.ifPresent(notes -> notes.restore(plan));
        plan.decoder(reading -> {
            IntFunction<BScan.Builder> pixels = DicomGreyLevels.decoder(frames, width, height, reading);
            return i -> pixels.apply(i).path(paths.get(numbers[i]));
        });
        return plan;
    }

    /** Returns the path of each frame that states one, by its number. */
    private Map<Integer, ScanPath> paths() {
        Map<Integer, ScanPath> paths = new HashMap<>();
        IntStream.range(0, frames.size())
                .forEach(i -> frames.get(i).path().ifPresent(path -> paths.put(numbers[i], path)));
        // One location for frames that lie apart is that of the scan as a whole.
        return Set.copyOf(paths.values()).size() == 1 && areParallelAndApart() ? Map.of() : paths;
    }

    private boolean areParallelAndApart() {
        return frames.size() > 1 && hasDistinctPositions(frames) && sharesOrientation();
    }

    private @Nullable ScanPattern pattern(String code, ScanGeometry geometry, boolean hasPaths) {
        return switch (code) {
            case "128279", "128280" -> ScanPattern.RASTER;
            case "128281" -> ScanPattern.LINE;
            case "128282", "128283" -> ScanPattern.RADIAL;
            case "128284", "128285" -> ScanPattern.CIRCLE;
            // Only the paths can tell what part of a mixed pattern, or of a grid, a file holds.
            case CIRCLES_AND_RASTER, CIRCLES_AND_RADIAL, GRID -> geometry.pattern();
            default -> !hasPaths && areParallelAndApart() ? ScanPattern.RASTER : geometry.pattern();
        };
    }

    private boolean sharesOrientation() {
        return frames.stream()
                        .map(frame -> frame.holder(Tag.PLANE_ORIENTATION, Tag.ORIENTATION)
                                .text(Tag.ORIENTATION))
                        .distinct()
                        .count()
                == 1;
    }

    private Distance across(SeriesPlan plan, ScanGeometry geometry, Optional<DicomFile> localizer) {
        int last = frames.size() - 1;
        double byPosition = sharesOrientation()
                ? Math.abs(frames.get(last).planeOffset() - first.planeOffset()) / (numbers[last] - numbers[0])
                : Double.NaN;
        int axis = geometry.order() == BScanOrder.LEFT_TO_RIGHT ? 1 : 0;
        double localizerPixel = localizer
                .map(file ->
                        file.holder(0, Tag.PIXEL_MEASURES, Tag.PIXEL_SPACING).number(Tag.PIXEL_SPACING, axis))
                .orElse(Double.NaN);
        Distance across = Stated.firstKnown(
                Stated.distance(byPosition, Distance.Origin.DERIVED),
                Stated.distance(geometry.step() * localizerPixel, Distance.Origin.DERIVED),
                stored(first, Tag.SPACING_BETWEEN_SLICES, 0),
                Stated.distance(first.measure(Tag.SLICE_THICKNESS, 0), Distance.Origin.ASSUMED));
        if (across.origin() == Distance.Origin.ASSUMED) {
            plan.warn(
                    NoticeCode.DETAIL_ASSUMED,
                    "the B-scan spacing was taken from the slice thickness, which need not equal it");
        }
        return across;
    }

    private static Distance stored(DicomFrame frame, Tag tag, int position) {
        return Stated.distance(frame.measure(tag, position), Distance.Origin.STORED);
    }
}
