package org.octgrader.io.decode;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;

/**
 * What a grade depends on and an export's format has no field for: lines of "key value", kept in the file as a comment.
 * Without them a disc scan, or one with doubts, would be graded with confidence once it had been converted. They hold no
 * patient details.
 */
public final class ExportNotes {
    /** The most bytes that are read as notes. */
    public static final int LONGEST = 1 << 18;

    private static final String TITLE = "OctGrader export notes 1";
    // A reader gives these again by itself.
    private static final Set<NoticeCode> NOT_CARRIED = Set.of(NoticeCode.BSCANS_LOST, NoticeCode.NOT_RETINA);

    private final List<String> lines;

    private ExportNotes(List<String> lines) {
        this.lines = lines;
    }

    /** Returns the notes of a volume. */
    public static String of(OctVolume volume) {
        ScanDetails details = volume.details();
        List<String> lines = new ArrayList<>(List.of(
                TITLE, size(volume.width(), volume.height(), volume.bScans().size())));
        details.laterality().ifPresent(eye -> lines.add("eye " + eye));
        details.pattern().ifPresent(pattern -> lines.add("pattern " + pattern));
        details.region().ifPresent(region -> lines.add("region " + region));
        details.vendor().ifPresent(vendor -> lines.add("vendor " + vendor));
        lines.add("order " + details.order());
        lines.add("lost " + volume.lostBScans());
        lines.add(distance("ascan", volume.spacing().aScan()));
        lines.add(distance("depth", volume.spacing().depth()));
        lines.add(distance("bscan", volume.spacing().bScan()));
        volume.notices().stream()
                .filter(notice -> !NOT_CARRIED.contains(notice.code()))
                .forEach(notice -> lines.add(
                        "notice " + notice.code() + " " + notice.text().replaceAll("\\s+", " ")));
        lines.add(volume.bScans().stream()
                .flatMapToInt(bScan -> bScan.numberInFile().stream())
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(" ", "numbers ", "")));
        return String.join("\r\n", lines);
    }

    /** Returns the notes in a comment, unless it is another comment or the volume has been cropped or resampled since. */
    public static Optional<ExportNotes> parse(String comment, int width, int height, int bScans) {
        List<String> lines = comment.lines().toList();
        return lines.size() > 1 && lines.get(0).equals(TITLE) && lines.get(1).equals(size(width, height, bScans))
                ? Optional.of(new ExportNotes(lines))
                : Optional.empty();
    }

    /** Restores the eye, pattern, region and make, for a format that has no fields for them. */
    public void restoreDetails(ScanDetails.Builder details) {
        details.laterality(named(Laterality.values(), value("eye")).orElse(null))
                .pattern(named(ScanPattern.values(), value("pattern")).orElse(null))
                .region(named(ScanRegion.values(), value("region")).orElse(null))
                .vendor(named(Vendor.values(), value("vendor")).orElse(null));
    }

    /** Restores the order, the losses, the warnings, and how each spacing is known, in a plan that has its frames. */
    public void restore(SeriesPlan plan) {
        named(BScanOrder.values(), value("order")).ifPresent(order -> plan.order(order, false));
        plan.missing((int) Math.min(Limits.B_SCANS, Stated.number(value("lost"))));
        values("notice").forEach(notice -> {
            String[] parts = notice.split(" ", 2);
            // A code of a later release may be a doubt.
            plan.warn(named(NoticeCode.values(), parts[0]).orElse(NoticeCode.OTHER_DOUBT), parts[parts.length - 1]);
        });
        int[] numbers = Stream.of(value("numbers").split(" "))
                .mapToDouble(Stated::number)
                .filter(number -> number >= 0 && number < Limits.RECORDS)
                .mapToInt(number -> (int) number)
                .toArray();
        Distance aScan = noted("ascan");
        Distance depth = noted("depth");
        Distance bScan = noted("bscan");
        plan.restate(
                numbers,
                stated -> new Spacing(
                        refined(stated.aScan(), aScan),
                        refined(stated.depth(), depth),
                        refined(stated.bScan(), bScan)));
    }

    // The format's own field wins where someone has changed it.
    private static Distance refined(Distance stated, Distance noted) {
        if (stated.millimetres().isEmpty()) {
            return noted;
        }
        double ratio =
                noted.millimetres().orElse(Double.NaN) / stated.millimetres().getAsDouble();
        return Math.abs(ratio - 1) < 1e-6 ? noted : stated;
    }

    private Distance noted(String axis) {
        String[] parts = value(axis).split(" ", 2);
        return named(Distance.Origin.values(), parts[0])
                .filter(origin -> origin != Distance.Origin.UNKNOWN)
                .map(origin -> Stated.distance(Stated.number(parts[parts.length - 1]), origin))
                .orElse(Distance.UNKNOWN);
    }

    private static String distance(String axis, Distance distance) {
        return axis + " " + distance.origin() + " " + distance.millimetres().orElse(0);
    }

    private static String size(int width, int height, int bScans) {
        return "size " + width + " " + height + " " + bScans;
    }

    private Stream<String> values(String key) {
        return lines.stream().filter(line -> line.startsWith(key + " ")).map(line -> line.substring(key.length() + 1));
    }

    private String value(String key) {
        return values(key).findFirst().orElse("");
    }

    private static <E extends Enum<E>> Optional<E> named(E[] all, String name) {
        return Stream.of(all).filter(one -> one.name().equals(name)).findFirst();
    }
}
