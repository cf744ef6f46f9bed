package org.octgrader.staging;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPattern;

/**
 * The lines that a device scanned, and which of them were graded. A gap is no evidence of health, because disease can
 * be the very reason that a B-scan is ungradable. The nearer it is to the centre, the narrower it has to be.
 */
final class RasterLines {
    private static final int LEAST_GRADED = 15;

    /** A damaged header can announce any number of B-scans, and each one takes memory here. */
    private static final int MOST_LOST = 100_000;

    /** Stands in for an unknown spacing. Most rasters span this much or less, so no gap is taken as too narrow. */
    private static final double USUAL_SPAN_MILLIMETRES = 6;

    /** Just under ten degrees. A narrower raster leaves out much of the central three millimetres. */
    private static final double LEAST_SPAN_MILLIMETRES = 2.5;

    /** How wide a gap may be, in millimetres, where it comes within a distance of the central line. */
    private record Zone(String place, double radius, double widestGap) {}

    /** Of 49 lines over 6 mm, one may be missing at the fovea, two in the central 3 mm, and six further out. */
    private static final List<Zone> ZONES = List.of(
            new Zone("at the fovea", 0.75, 0.13),
            new Zone("near the fovea", 1.5, 0.26),
            new Zone("in the outer macula", 3, 0.76));

    private final int[] lineOfBScan;
    private final boolean[] graded;
    private final double millimetresApart;

    private RasterLines(VolumeBiomarkers biomarkers, int[] lineOfBScan, int count, OptionalDouble spacing) {
        this.lineOfBScan = lineOfBScan;
        graded = new boolean[count];
        for (int i = 0; i < lineOfBScan.length; i++) {
            graded[lineOfBScan[i]] = biomarkers.bScans().get(i).isGradable();
        }
        millimetresApart = spacing.orElse(USUAL_SPAN_MILLIMETRES / Math.max(1, count - 1));
    }

    static RasterLines of(VolumeBiomarkers biomarkers) {
        int count = biomarkers.bScans().size();
        return new RasterLines(biomarkers, IntStream.range(0, count).toArray(), count, OptionalDouble.empty());
    }

    static RasterLines of(OctVolume volume, VolumeBiomarkers biomarkers) {
        int read = volume.bScans().size();
        int lost = Math.max(0, Math.min(volume.lostBScans(), MOST_LOST));
        int[] lines = volume.bScans().stream()
                .mapToInt(scan -> scan.numberInFile().orElse(-1))
                .toArray();
        if (!placesEachBScan(lines, read + lost)) {
            // Nothing says where the lost ones lay, so they count where they would do most harm.
            lines = IntStream.range(0, read)
                    .map(i -> i < read / 2 ? i : i + lost)
                    .toArray();
        }
        OptionalDouble spacing = switch (volume.pattern().orElse(ScanPattern.RASTER)) {
            case RASTER -> volume.spacing().bScan().millimetres();
            case LINE -> OptionalDouble.of(0);
            case RADIAL, CIRCLE -> OptionalDouble.empty();
        };
        return new RasterLines(biomarkers, lines, read + lost, spacing);
    }

    private static boolean placesEachBScan(int[] numbers, int count) {
        int[] sorted = Arrays.stream(numbers).sorted().distinct().toArray();
        int[] reversed = IntStream.range(0, sorted.length)
                .map(i -> sorted[sorted.length - 1 - i])
                .toArray();
        return sorted[0] >= 0
                && reversed[0] < count
                && (Arrays.equals(numbers, sorted) || Arrays.equals(numbers, reversed));
    }

    int count() {
        return graded.length;
    }

    List<Notice> shortfalls() {
        List<Notice> shortfalls = new ArrayList<>();
        long seen = gradedAmong(IntStream.range(0, count()));
        if (seen < LEAST_GRADED || 3 * seen < 2L * count()) {
            shortfalls.add(new Notice(
                    NoticeCode.TOO_FEW_BSCANS,
                    seen == count()
                            ? "ruling out disease takes " + LEAST_GRADED + " B-scans where this scan has " + seen
                            : "only " + seen + " of " + count() + " B-scans could be graded"));
        } else {
            shortfalls.addAll(gaps());
        }
        double span = millimetresApart * (count() - 1);
        if (count() > 1 && span < LEAST_SPAN_MILLIMETRES) {
            shortfalls.add(new Notice(
                    NoticeCode.NARROW_RASTER,
                    span == 0
                            ? "the scan repeats one line"
                            : String.format(Locale.ROOT, "the B-scans span only %.1f mm of the macula", span)));
        }
        return shortfalls;
    }

    private List<Notice> gaps() {
        List<Notice> gaps = new ArrayList<>();
        int from = 0;
        while (from < count()) {
            int to = from;
            while (to < count() && !graded[to]) {
                to++;
            }
            for (Zone zone : ZONES) {
                if (hidesTooMuch(from, to, zone)) {
                    gaps.add(gap(
                            String.format(
                                    Locale.ROOT,
                                    "%d of %d B-scans %s %s lost or ungradable, which leaves a gap of about %.1f mm",
                                    to - from,
                                    count(),
                                    zone.place(),
                                    to - from == 1 ? "is" : "are",
                                    (to - from) * millimetresApart),
                            IntStream.range(from, to).toArray()));
                    break;
                }
            }
            from = to + 1;
        }
        int[] central = within(ZONES.get(1), 0, count()).toArray();
        long missing = central.length - gradedAmong(Arrays.stream(central));
        if (gaps.isEmpty() && 5 * missing > central.length) {
            gaps.add(gap(missing + " of the " + central.length + " central B-scans are lost or ungradable", central));
        }
        return gaps;
    }

    /** What lies beyond the macula does not count towards a gap's width. */
    private boolean hidesTooMuch(int from, int to, Zone zone) {
        return within(zone, from, to).findAny().isPresent()
                && within(ZONES.get(ZONES.size() - 1), from, to).count() * millimetresApart > zone.widestGap();
    }

    private IntStream within(Zone zone, int from, int to) {
        double centre = (count() - 1) / 2.0;
        return IntStream.range(from, to)
                .filter(line -> Math.abs(line - centre) * millimetresApart <= zone.radius() + 1e-9);
    }

    private long gradedAmong(IntStream lines) {
        return lines.filter(line -> graded[line]).count();
    }

    private Notice gap(String text, int[] lines) {
        List<Integer> ungradable = IntStream.range(0, lineOfBScan.length)
                .filter(i -> !graded[lineOfBScan[i]] && Arrays.binarySearch(lines, lineOfBScan[i]) >= 0)
                .boxed()
                .toList();
        return new Notice(NoticeCode.COVERAGE_GAP, text, ungradable);
    }
}
