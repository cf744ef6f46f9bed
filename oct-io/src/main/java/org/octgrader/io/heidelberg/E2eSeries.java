package org.octgrader.io.heidelberg;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.ScanGeometry;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;

/** Sorts the images of one E2E series into B-scans and photographs, and works out where the B-scans lie. */
final class E2eSeries {
    private final ScanSource source;
    private final E2eIndex index;

    private final E2eExam exam;
    private final List<E2eImage> photographs = new ArrayList<>();
    private final List<E2eSlice> slices = new ArrayList<>();
    private final int announced;
    private int unreadableImages;

    E2eSeries(ScanSource source, E2eIndex index, E2eRecord.Ids ids, List<E2eRecord> lost) {
        this.source = source;
        this.index = index;

        exam = new E2eExam(index, ids);
        Map<Integer, E2eImage> bySlice = new TreeMap<>();
        TreeSet<Integer> sliceNumbers = new TreeSet<>();
        for (E2eRecord record : index.ofSeries(ids, E2eRecord.IMAGE)) {
            E2eImage image = E2eImage.of(record).orElse(null);
            if (image == null) {
                unreadableImages++;
                sliceNumbers.add(record.slice());
            } else if (image.wide()) {
                bySlice.put(record.slice(), image);
            } else {
                photographs.add(image);
            }
        }
        // A 16-bit image at the level of the series is a B-scan only where there is no other.
        if (bySlice.size() > 1) {
            bySlice.keySet().removeIf(slice -> slice < 0);
        }
        // The localizer is the picture of the series as a whole.
        photographs.sort(Comparator.comparing(image -> image.record().slice() >= 0));
        sliceNumbers.addAll(bySlice.keySet());
        Stream.concat(
                        index.ofSeries(ids, E2eRecord.B_SCAN_INFO).stream(),
                        lost.stream().filter(record -> record.type() == E2eRecord.IMAGE))
                .forEach(record -> sliceNumbers.add(record.slice()));
        sliceNumbers.removeIf(slice -> slice < 0);

        // Slices count 0, 2, 4, but a lone one may be 2.
        int step = sliceNumbers.stream().allMatch(slice -> slice % 2 == 0) ? 2 : 1;
        bySlice.forEach((slice, image) -> slices.add(new E2eSlice(
                sliceNumbers.size() <= 1 ? 0 : slice / step,
                image,
                E2eIndex.latest(index.ofSlice(ids, slice, E2eRecord.B_SCAN_INFO))
                        .orElse(Fields.wrap(source, new byte[0])))));
        long span = sliceNumbers.isEmpty() ? 0 : (sliceNumbers.last() - sliceNumbers.first()) / step + 1L;
        announced = Math.max(
                span <= Limits.B_SCANS ? (int) span : sliceNumbers.size(),
                slices.stream().mapToInt(E2eSlice::statedCount).max().orElse(0));
    }

    boolean hasBScans() {
        return !slices.isEmpty();
    }

    int announcedBScans() {
        return announced;
    }

    List<SeriesPlan> plans() {
        return SizeGroups.plans(
                source,
                slices,
                slice -> List.of(slice.image().width(), slice.image().height()),
                this::plan,
                photographs.stream()
                        .<Supplier<Photograph>>map(image -> image::photograph)
                        .toList());
    }

    private SeriesPlan plan(List<E2eSlice> members) {
        E2eSlice first = members.get(0);
        SeriesPlan plan =
                new SeriesPlan(source, first.image().width(), first.image().height());
        exam.describe(plan, first.info());
        plan.missing(announced - slices.size());
        if (unreadableImages > 0) {
            plan.warn(
                    NoticeCode.BSCANS_LOST,
                    unreadableImages + " images are cut short or of an unknown pixel type, and were left out");
        }
        Map<Integer, ScanPath> paths = new HashMap<>();
        members.forEach(slice -> slice.path().ifPresent(path -> paths.put(slice.number(), path)));
        ScanGeometry geometry = ScanGeometry.of(paths);
        geometry.applyTo(
                plan, geometry.pattern() == ScanPattern.LINE && announced > slices.size() ? ScanPattern.RASTER : null);

        // A B-scan whose info record is lost takes the spacing of one that has it.
        E2eSlice model = members.stream()
                .filter(slice -> slice.path().isPresent())
                .findFirst()
                .orElse(first);
        double focus = model.focusDioptres();
        plan.details().focusDioptres(focus);
        double perDegree = exam.millimetresPerDegree(Double.isNaN(focus) ? 0 : focus);
        Distance.Origin origin = Double.isNaN(focus) ? Distance.Origin.ASSUMED : Distance.Origin.DERIVED;
        for (E2eSlice slice : members) {
            double degrees = slice.path().or(model::path).map(ScanPath::length).orElse(Double.NaN);
            plan.addFrame(
                    slice.number(),
                    new Spacing(
                            Stated.distance(perDegree * degrees / slice.image().width(), origin),
                            Stated.distance(model.depthMillimetres(), Distance.Origin.STORED),
                            Stated.distance(perDegree * geometry.step(), origin)));
        }
        int field = exam.fieldDegrees();
        plan.decoder(reading -> {
            E2eDecoder decoder = new E2eDecoder(index, members, reading);
            return position -> decoder.decode(position).path(onLocalizer(members.get(position), field));
        });
        return plan;
    }

    private @Nullable ScanPath onLocalizer(E2eSlice slice, int field) {
        if (photographs.isEmpty()) {
            return null;
        }
        E2eImage localizer = photographs.get(0);
        return slice.path()
                .map(path -> path.map(point -> new ScanPath.Point(
                        localizer.width() * (0.5 + point.x() / field), localizer.height() * (0.5 + point.y() / field))))
                .orElse(null);
    }
}
