package org.octgrader.io.bioptigen;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Plane;
import org.octgrader.io.decode.ReadAhead;
import org.octgrader.io.decode.Reading;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Similarity;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.decode.ToneTables;
import org.octgrader.io.decode.Transposition;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;

/** The frames of a Bioptigen file, and how they form series: one for each repeat of a volume. */
final class BioptigenFile {
    private static final int FIRST_BLOCK = 6;
    private static final int RECTANGULAR = 1;

    private record Frame(long offset, int width, boolean wide) {}

    private final ScanSource source;
    private final OctItems header;
    private final int depth;
    private final int stated;
    private final List<Frame> frames = new ArrayList<>();
    private @Nullable AcquisitionTime time;

    BioptigenFile(ScanSource source) {
        this.source = source;
        ReadAhead file = new ReadAhead(source, 512);
        header = new OctItems(source, file, FIRST_BLOCK);
        if (!header.name().equals("FRAMEHEADER")) {
            throw source.malformed("does not start with a frame header");
        }
        depth = header.integer("LINELENGTH", 0);
        try {
            for (long at = header.end(); at < source.size() && frames.size() <= Limits.B_SCANS; ) {
                OctItems block = new OctItems(source, file, at);
                if (block.name().equals("FRAMEDATA")) {
                    addFrame(block);
                }
                at = block.end();
            }
        } catch (MalformedInputException e) {
            // The frames so far are sound; the header says how many are missing.
            if (frames.isEmpty()) {
                throw e;
            }
        }
        stated = Math.max(frames.size(), header.integer("FRAMECOUNT", 0));
        Limits.checkCount(source, stated, Limits.B_SCANS, "frames");
        if (frames.isEmpty()) {
            throw source.malformed("ends before its first frame");
        }
    }

    private void addFrame(OctItems block) {
        int width = block.integer("FRAMELINES", header.integer("LINECOUNT", 0));
        Limits.checkImage(source, width, depth);
        long pixels = (long) width * depth;
        OctItems.Value samples = block.value("FRAMESAMPLES")
                .filter(value -> value.length() == pixels || value.length() == 2 * pixels)
                .orElseThrow(() -> source.malformed("has a frame whose samples do not match its size"));
        frames.add(new Frame(samples.offset(), width, samples.length() > pixels));
        if (time == null) {
            // The third field is the day of the week.
            time = block.fields("FRAMEDATETIME", 16)
                    .map(at -> Stated.time(
                            Stated.date(at.u16(0), at.u16(2), at.u16(6)),
                            at.u16(8),
                            at.u16(10),
                            at.u16(12) + at.u16(14) / 1000.0,
                            null))
                    .orElse(null);
        }
    }

    List<SeriesPlan> plans() {
        Map<Integer, List<Integer>> byWidth = IntStream.range(0, frames.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> frames.get(index).width(), LinkedHashMap::new, Collectors.toList()));
        int scans = header.integer("SCANS", header.integer("FRAMESPERVOLUME", stated));
        if (byWidth.size() > 1) {
            return byWidth.values().stream()
                    .map(members -> plan(members, 0, stated - frames.size()))
                    .toList();
        }
        if (scans <= 1 || scans >= stated || stated % scans != 0) {
            SeriesPlan plan = plan(
                    IntStream.range(0, frames.size()).boxed().toList(),
                    scans == stated ? scans : 0,
                    stated - frames.size());
            if (stated > 1 && (scans == 1 || pattern() == ScanPattern.LINE)) {
                plan.warn(NoticeCode.REPEATS_IN_FILE, "the B-scans are repeats of one line");
            }
            return List.of(plan);
        }
        return repeats(scans, stated / scans);
    }

    private List<SeriesPlan> repeats(int scans, int repeats) {
        boolean adjacent = header.value("SCANS").isPresent() && repeatsAreAdjacent(scans, repeats);
        List<SeriesPlan> plans = new ArrayList<>();
        for (int repeat = 0; repeat < repeats; repeat++) {
            int first = adjacent ? repeat : repeat * scans;
            int step = adjacent ? repeats : 1;
            List<Integer> members = IntStream.range(0, scans)
                    .map(scan -> first + scan * step)
                    .filter(index -> index < frames.size())
                    .boxed()
                    .toList();
            if (!members.isEmpty()) {
                SeriesPlan plan = plan(members, scans, scans - members.size());
                plan.warn(
                        NoticeCode.REPEATS_IN_FILE,
                        "this series is repeat " + (repeat + 1) + " of " + repeats
                                + " of the same volume, taken to be stored "
                                + (adjacent ? "position by position" : "volume by volume"));
                if (frames.size() < stated) {
                    plan.warn(
                            NoticeCode.BSCANS_LOST,
                            "the file holds " + frames.size() + " of its " + stated + " frames");
                }
                plans.add(plan);
            }
        }
        return plans;
    }

    // The format does not say in which order repeats are stored, so the frames that would be repeats under each order
    // are compared, on a few A-scans only.
    private boolean repeatsAreAdjacent(int scans, int repeats) {
        double nextFrame = 0;
        double nextVolume = 0;
        for (int part = 0; part < 4; part++) {
            int index = part * (frames.size() - scans) / 4 / repeats * repeats;
            if (index < 0 || index + scans >= frames.size()) {
                return true;
            }
            nextFrame += likeness(frames.get(index), frames.get(index + 1));
            nextVolume += likeness(frames.get(index), frames.get(index + scans));
        }
        return nextFrame >= nextVolume;
    }

    private double likeness(Frame one, Frame other) {
        int aScans = Math.min(16, one.width());
        int first = (one.width() - aScans) / 2;
        return Similarity.ofDepthProfiles(read(one, first, aScans), read(other, first, aScans));
    }

    private Plane read(Frame frame, int firstAScan, int aScans) {
        return frame.wide()
                ? Plane.readWords(
                        source, frame.offset() + 2L * firstAScan * depth, depth, aScans, ByteOrder.LITTLE_ENDIAN)
                : Plane.readBytes(source, frame.offset() + (long) firstAScan * depth, depth, aScans);
    }

    /** The number of positions is 0 where the frames are not known to be evenly spread. */
    private SeriesPlan plan(List<Integer> members, int positions, int missing) {
        int width = frames.get(members.get(0)).width();
        SeriesPlan plan = new SeriesPlan(source, width, depth);
        // The lengths are nominal: they depend on the lens and on the species.
        Spacing spacing = new Spacing(
                Stated.firstKnown(nominal("AZSCANLENGTH", width), nominal("SCANLENGTH", width)),
                nominal("SCANDEPTH", depth),
                pattern() == ScanPattern.RASTER && positions > 1
                        ? nominal("ELSCANLENGTH", positions)
                        : Distance.UNKNOWN);
        members.forEach(index -> plan.addFrame(index, spacing));
        plan.missing(missing);
        Laterality eye = Stated.eyeInName(source.fileName());
        if (eye != null) {
            plan.warn(NoticeCode.DETAIL_ASSUMED, "the eye was taken from the file name");
        }
        plan.details()
                .vendor(Vendor.BIOPTIGEN)
                .pattern(pattern())
                .acquisitionTime(time)
                .laterality(eye);
        IntFunction<Plane> aScans = index -> read(frames.get(members.get(index)), 0, width);
        plan.decoder(reading -> {
            List<Plane> samples =
                    List.copyOf(Reading.sample(members.size(), aScans).values());
            byte[] table = samples.get(0).isWide() ? ToneTables.fitted(samples) : null;
            return index -> {
                Frame frame = frames.get(members.get(index));
                return table == null || !frame.wide() || reading.rawValues()
                        ? Transposition.bScan(aScans.apply(index), table, reading)
                        : Transposition.bScan(
                                Plane.readLevels(source, frame.offset(), depth, width, table), null, reading);
            };
        });
        return plan;
    }

    private Distance nominal(String key, int samples) {
        return Stated.distance(header.number(key) / samples, Distance.Origin.ASSUMED);
    }

    private @Nullable ScanPattern pattern() {
        return switch (header.integer("SCANTYPE", -1)) {
            case 0 -> ScanPattern.LINE;
            case RECTANGULAR -> ScanPattern.RASTER;
            case 3 -> ScanPattern.RADIAL;
            default -> null;
        };
    }
}
