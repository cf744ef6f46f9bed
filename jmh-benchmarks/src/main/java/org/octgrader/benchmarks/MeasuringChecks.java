package org.octgrader.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.OctFiles;
import org.octgrader.measure.Measurer;
import org.octgrader.measurement.Boundaries;
import org.octgrader.measurement.Change;
import org.octgrader.measurement.EtdrsZone;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.FundusPoint;
import org.octgrader.measurement.GridCentre;
import org.octgrader.measurement.Layer;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.Quantity;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;

/**
 * Holds measuring to real scans, which may not be redistributed and so are in no test. docs/measuring.md says what the
 * two folders hold. It prints each figure beside its limit, and exits with 1 when one is past it.
 */
public final class MeasuringChecks {
    private static final Measurer MEASURER =
            Measurer.create().centredOn(GridCentre.SCAN).ignoringFileBoundaries();
    private static final Pattern VENDOR_ZONE = Pattern.compile("<Name>([CNSTI]\\d)</Name>\\s*<AvgThickness>([\\d.]+)");
    private static final Map<String, Integer> MOST_ROWS = Map.of("oedema", 2, "topcon", 3, "zeiss", 4);
    private static final FundusPoint SHIFT = new FundusPoint(0.3, -0.2);
    private static final double DEGREES = 3;

    private final Limits limits = new Limits();
    private final Path scans;

    private MeasuringChecks(Path scans) {
        this.scans = scans;
    }

    /** Takes the folder of scans and the shared folder. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2) {
            System.err.println("Usage: MeasuringChecks SCANS SHARED");
            System.exit(2);
        }
        MeasuringChecks checks = new MeasuringChecks(Path.of(arguments[0]));
        checks.run(Path.of(arguments[1]));
        checks.limits.exit();
    }

    private void run(Path shared) throws IOException {
        experts(shared.resolve("data/checks/layers.csv"));
        vendorLines(OctFiles.read(shared.resolve("formats/samples/line.vol")));
        Map<String, OctVolume> volumes = new TreeMap<>(Map.of(
                "healthy", OctFiles.read(scans.resolve("healthy")),
                "faint-fluid", OctFiles.read(scans.resolve("faint-fluid")),
                "drusen",
                        OctFiles.read(scans.resolve("drusen"))
                                .assuming(Spacing.ofMillimetres(5.8 / 512, 1.92 / 496, 4.35 / 144), null, null)));
        Map<String, Measurements> measured = new TreeMap<>();
        volumes.forEach((name, volume) -> measured.put(name, MEASURER.measure(volume)));
        measured.forEach((name, own) -> {
            switch (name) {
                case "drusen" -> drusenLines(own);
                case "healthy" ->
                    limits.atMost(
                            "healthy, drusen volume in mm3",
                            value(own.figures().drusen().volumeMm3()),
                            0.01);
                default -> {}
            }
        });
        vendorGrids(measured);
        volumes.forEach((name, volume) -> {
            if (name.equals("drusen")) {
                oddAndEven(volume);
            }
            movedCopy(name, volume);
        });
        otherEyes(List.copyOf(measured.values()));
    }

    private void experts(Path table) throws IOException {
        Map<String, Errors> byKind = new TreeMap<>();
        try (CSVParser rows = CSVParser.parse(
                Files.readString(table), CSVFormat.RFC4180.builder().setHeader().get())) {
            for (CSVRecord row : rows) {
                String image = row.get("image");
                Boundaries found = MEASURER.measure(
                                OctFiles.read(scans.resolve("layers").resolve(image)))
                        .bScans()
                        .get(0);
                double[] columns = numbers(row.get("columns"));
                for (Layer layer : List.of(Layer.ILM, Layer.BM)) {
                    double[] theirs = numbers(row.get(layer.name()));
                    Errors errors = byKind.computeIfAbsent(
                            image.substring(0, image.indexOf('-')) + " " + layer, key -> new Errors());
                    for (int at = 0; at < columns.length; at++) {
                        errors.add(found.rowAt(layer, (int) columns[at]).orElse(Double.NaN), theirs[at]);
                    }
                }
            }
        }
        byKind.forEach((kind, errors) -> {
            limits.atMost(
                    kind + ", rows from the experts'",
                    errors.absolute.getAverage(),
                    MOST_ROWS.getOrDefault(kind.substring(0, kind.indexOf(' ')), 0));
            limits.atLeast(kind + ", share of columns measured", errors.measuredShare(), 0.95);
        });
    }

    private static void vendorLines(OctVolume line) {
        Boundaries found = MEASURER.measure(line).bScans().get(0);
        for (Layer layer : List.of(Layer.ILM, Layer.BM)) {
            float[] theirs =
                    line.bScans().get(0).boundary(layer.name()).orElseThrow().toArray();
            Errors errors = new Errors();
            for (int x = 0; x < theirs.length; x++) {
                errors.add(found.rowAt(layer, x).orElse(Double.NaN), theirs[x]);
            }
            System.out.println("     line.vol " + layer + ": " + errors);
        }
    }

    /** The masks draw the pigment epithelium white and Bruch's membrane grey. */
    private void drusenLines(Measurements measured) {
        OctVolume masks = OctFiles.read(scans.resolve("drusen-layers"));
        for (Layer layer : List.of(Layer.RPE, Layer.BM)) {
            Errors errors = new Errors();
            for (int index = 0; index < masks.bScans().size(); index++) {
                GreyImage mask = masks.bScans().get(index).image();
                for (int x = 0; x < mask.width(); x++) {
                    int column = x;
                    double theirs = IntStream.range(0, mask.height())
                            .filter(y ->
                                    mask.get(column, y) > 0 && (mask.get(column, y) == 255) == (layer == Layer.RPE))
                            .average()
                            .orElse(Double.NaN);
                    errors.add(measured.bScans().get(index).rowAt(layer, x).orElse(Double.NaN), theirs + 0.5);
                }
            }
            System.out.println("     drusen " + layer + ": " + errors);
        }
    }

    private void vendorGrids(Map<String, Measurements> measured) throws IOException {
        Errors both = new Errors();
        for (String name : List.of("healthy", "faint-fluid")) {
            Figures figures = Objects.requireNonNull(measured.get(name)).figures();
            Errors own = new Errors();
            List<String> zones = new ArrayList<>();
            VENDOR_ZONE.matcher(xml(scans.resolve(name))).results().forEach(zone -> {
                double ours = value(figures.thicknessUm(EtdrsZone.valueOf(zone.group(1))));
                double theirs = 1000 * Double.parseDouble(zone.group(2));
                own.add(ours, theirs);
                both.add(ours, theirs);
                zones.add(String.format(Locale.ROOT, "%s %+.1f", zone.group(1), ours - theirs));
            });
            System.out.printf(
                    Locale.ROOT,
                    "     %s, um over the vendor's grid: %s; mean error %.1f%n",
                    name,
                    zones,
                    own.absolute.getAverage());
        }
        limits.atLeast("vendor's grids, zones compared", (double) both.absolute.getCount(), 18);
        limits.atMost("vendor's grids, mean error in um", both.absolute.getAverage(), 5);
        limits.atMost("vendor's grids, largest error in um", both.absolute.getMax(), 15);
    }

    private void oddAndEven(OctVolume volume) {
        double even = value(MEASURER.measure(Copies.everyOther(volume, 0))
                .figures()
                .drusen()
                .volumeMm3());
        double odd = value(MEASURER.measure(Copies.everyOther(volume, 1))
                .figures()
                .drusen()
                .volumeMm3());
        String what =
                String.format(Locale.ROOT, "drusen, %% between even (%.4f mm3) and odd (%.4f) B-scans", even, odd);
        limits.atMost(what, 200 * Math.abs(even - odd) / (even + odd), 5);
    }

    private void movedCopy(String name, OctVolume volume) {
        Measurements original = MEASURER.measure(Copies.bare(volume));
        Change change = Measurer.compare(original, MEASURER.measure(Copies.moved(volume, original, SHIFT, DEGREES)));
        System.out.println("     " + name + ", moved copy: " + change.alignment() + "; drusen volume in mm3 "
                + change.earlier().drusen().volumeMm3() + ", then "
                + change.later().drusen().volumeMm3());
        limits.atMost(
                name + ", moved copy, error of the shift in mm",
                change.alignment().middle().distanceTo(SHIFT),
                0.05);
        limits.atMost(
                name + ", moved copy, error of the angle",
                Math.abs(change.alignment().degrees() - DEGREES),
                0.5);
        double largest = change.difference().thicknessUm().values().stream()
                .flatMapToDouble(zone -> zone.value().stream())
                .map(Math::abs)
                .max()
                .orElse(Double.NaN);
        limits.atMost(name + ", moved copy, largest change of a zone in um", largest, 5);
        limits.atMost(
                name + ", moved copy, change of drusen volume in mm3",
                Math.abs(value(change.difference().drusen().volumeMm3())),
                0.01);
    }

    private void otherEyes(List<Measurements> eyes) {
        int accepted = 0;
        for (int first = 0; first < eyes.size(); first++) {
            for (int second = 0; second < first; second++) {
                try {
                    Change unused = Measurer.compare(eyes.get(first), eyes.get(second));
                    accepted++;
                } catch (UnsupportedInputException refusal) {
                    System.out.println("     two eyes: " + refusal.problem());
                }
            }
        }
        limits.atMost("pairs of different eyes that register", accepted, 0);
    }

    private static String xml(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            Path file = files.filter(path -> path.toString().endsWith(".xml"))
                    .findFirst()
                    .orElseThrow();
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        }
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** NaN is past every limit. */
    private static double value(Quantity quantity) {
        return quantity.value().orElse(Double.NaN);
    }

    /** Our values against a reference, wherever it has one. */
    private static final class Errors {
        private final DoubleSummaryStatistics absolute = new DoubleSummaryStatistics();
        private double sum;
        private int wanted;

        void add(double ours, double theirs) {
            wanted += Double.isNaN(theirs) ? 0 : 1;
            if (!Double.isNaN(ours - theirs)) {
                absolute.accept(Math.abs(ours - theirs));
                sum += ours - theirs;
            }
        }

        double measuredShare() {
            return (double) absolute.getCount() / wanted;
        }

        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT,
                    "%.2f rows off, %+.2f deeper, %.3f of columns measured",
                    absolute.getAverage(),
                    sum / (double) absolute.getCount(),
                    measuredShare());
        }
    }
}
