package org.octgrader.train.data;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Make;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.io.LabelTables;
import org.octgrader.io.OctFiles;
import org.octgrader.labels.ExtentRow;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.labels.Vote;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;

/** A label table and the scans that it names. The graders of one image are merged into their majority. */
public final class LabelledScans {
    private final Path file;
    private final LabelTable table;
    private final List<String> ownLabels;
    private final Folds folds;

    /** Reads the table, in which any column of these labels is a label too. */
    public LabelledScans(Path file, List<Label> labels, int wantedFolds, long seed) {
        this.file = file;
        table = LabelTables.read(file, labels);
        ownLabels = labels.stream()
                .filter(label -> !(label instanceof Biomarker))
                .map(Label::name)
                .toList();
        folds = new Folds(table, wantedFolds, seed);
    }

    public String source() {
        return table.source();
    }

    public LabelTable table() {
        return table;
    }

    /** Returns the rows that have no {@code bscan}, and a finding that only a volume is given. */
    public List<LabelRow> volumeRows() {
        return table.rows().stream()
                .filter(row -> row.key().bScan().isEmpty())
                .filter(row -> Stream.of("MNV", "MA", "NORMAL").anyMatch(row.values()::containsKey))
                .toList();
    }

    /** Returns the fold of a row's patient, or {@link Example#NONE}. */
    public int foldOf(LabelRow row) {
        return folds.foldOf(row);
    }

    /** Returns the file or folder that a row names. */
    public Path locate(LabelRow row) {
        try {
            return file.resolveSibling(row.key().image().replace('\\', '/'));
        } catch (InvalidPathException e) {
            throw wrongRow(row, "has an image that is no path");
        }
    }

    public int folds() {
        return folds.count();
    }

    /** Says whose labels the figures are measured against, from the table's {@code biomarker_source} where it has one. */
    public String labelOrigin() {
        Map<String, Long> counts = table.rows().stream()
                .filter(row -> row.patient().isPresent())
                .map(row -> row.notes().get("biomarker_source"))
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(origin -> origin, TreeMap::new, Collectors.counting()));
        return counts.isEmpty()
                ? "the labels of the table's graders"
                : counts.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .map(entry -> entry.getKey() + " (" + entry.getValue() + " rows)")
                        .collect(Collectors.joining(" or ", "labels that are ", ""));
    }

    /**
     * Reads every B-scan that has one of these labels, with the places of its lesions where there is a table of extents. The
     * pixels stay in memory, a byte each.
     */
    public List<Example> bScans(List<String> labels, @Nullable Path extentsFile) {
        return readBScans(labels, extentsFile == null ? Map.of() : extents(labels, extentsFile));
    }

    private Map<ImageKey, List<ExtentRow>> extents(List<String> labels, Path extentsFile) {
        Set<ImageKey> known =
                table.rows().stream().map(row -> canonical(file, row.key())).collect(Collectors.toSet());
        List<ExtentRow> extents = LabelTables.readExtents(extentsFile);
        for (ExtentRow row : extents) {
            if (!labels.contains(row.label()) && !ownLabels.contains(row.label())) {
                throw new MalformedInputException(
                        extentsFile.toString(),
                        "row " + row.line() + " names no label that is trained",
                        "Name one of " + labels + ", or add a label of your own with --label");
            }
        }
        Map<ImageKey, List<ExtentRow>> byImage =
                extents.stream().collect(Collectors.groupingBy(row -> canonical(extentsFile, row.key())));
        if (Collections.disjoint(known, byImage.keySet())) {
            throw new MalformedInputException(
                    extentsFile.toString(),
                    "names no B-scan of " + source(),
                    "Give each image's path from the folder of its own table");
        }
        return byImage;
    }

    /** Two tables may lie in different folders, and either may leave out a series or a B-scan of 0. */
    private static ImageKey canonical(Path table, ImageKey key) {
        String path = table.toAbsolutePath()
                .resolveSibling(key.image().replace('\\', '/'))
                .normalize()
                .toString();
        return new ImageKey(
                path,
                OptionalInt.of(key.series().orElse(0)),
                OptionalInt.of(key.bScan().orElse(0)));
    }

    private List<Example> readBScans(List<String> labels, Map<ImageKey, List<ExtentRow>> extents) {
        return read(row -> true, (rows, volume) -> {
            LabelRow row = rows.get(0);
            List<Float> majority = majority(rows, labels);
            boolean wholeVolume = row.key().bScan().isEmpty() && volume.bScans().size() > 1;
            // A row with only labels of one's own is kept for a stager too, so that it knows the ensemble's training
            // set again.
            if (wholeVolume || (isUnknown(majority) && isUnknown(majority(rows, ownLabels)))) {
                return null;
            }
            BScan scan = pick(volume.bScans(), row.key().bScan().orElse(0), "B-scan", row);
            ExportCut cut = ExportCut.of(volume);
            return new Example(
                    row.key(),
                    cut.of(scan),
                    majority,
                    Places.of(labels, majority, cut.of(extents.getOrDefault(canonical(file, row.key()), List.of()))),
                    folds.patientOf(row),
                    folds.foldOf(row),
                    row.notes().get("class"),
                    Make.of(volume.details()));
        });
    }

    /** Returns the examples that have a patient, which must come from more than one fold. */
    public List<Example> inFolds(List<Example> examples) {
        List<Example> inFolds = examples.stream().filter(Example::isInAFold).toList();
        if (inFolds.stream().map(Example::fold).distinct().count() < 2) {
            throw new MalformedInputException(
                    source(), "has labelled B-scans in fewer than two folds", "Add other patients");
        }
        return inFolds;
    }

    /** Reads each labelled volume, and keeps only what {@code reduce} makes of it. */
    public <T> List<T> volumes(List<String> labels, BiFunction<LabelledVolume, OctVolume, @Nullable T> reduce) {
        return volumes(fold -> true, labels, reduce);
    }

    /** Reads the labelled volumes of some folds, side by side. */
    public <T> List<T> volumes(
            IntPredicate wanted, List<String> labels, BiFunction<LabelledVolume, OctVolume, @Nullable T> reduce) {
        return read(row -> row.key().bScan().isEmpty() && wanted.test(folds.foldOf(row)), (rows, volume) -> {
            LabelRow row = rows.get(0);
            List<Float> majority = majority(rows, labels);
            boolean usable = row.key().bScan().isEmpty() && volume.bScans().size() > 1 && !isUnknown(majority);
            return usable
                    ? reduce.apply(new LabelledVolume(majority, folds.patientOf(row), folds.foldOf(row)), volume)
                    : null;
        });
    }

    /** Decodes each file once, however many rows name it. */
    private <T> List<T> read(Predicate<LabelRow> wanted, BiFunction<List<LabelRow>, OctVolume, @Nullable T> convert) {
        Map<String, Map<ImageKey, List<LabelRow>>> byFile = table.rows().stream()
                .filter(wanted)
                .collect(Collectors.groupingBy(
                        row -> row.key().image(),
                        LinkedHashMap::new,
                        Collectors.groupingBy(LabelRow::key, LinkedHashMap::new, Collectors.toList())));
        return List.copyOf(byFile.values()).parallelStream()
                .map(images -> readFile(images.values(), convert))
                .flatMap(List::stream)
                .toList();
    }

    private <T> List<T> readFile(
            Collection<List<LabelRow>> images, BiFunction<List<LabelRow>, OctVolume, @Nullable T> convert) {
        List<OctVolume> series =
                OctFiles.readAll(locate(images.iterator().next().get(0)));
        List<T> converted = new ArrayList<>();
        for (List<LabelRow> rows : images) {
            LabelRow row = rows.get(0);
            if (row.key().series().isEmpty() && series.size() > 1) {
                throw wrongRow(row, "names a file of " + series.size() + " series, and no series");
            }
            if (rows.stream().map(LabelRow::patient).distinct().count() > 1) {
                throw wrongRow(row, "names an image that another row gives another patient");
            }
            OctVolume volume = row.key().series().isEmpty()
                    ? series.get(0)
                    : series.stream()
                            .filter(candidate ->
                                    candidate.series() == row.key().series().getAsInt())
                            .findFirst()
                            .orElseThrow(() -> wrongRow(row, "names a series that its file does not have"));
            T value = convert.apply(rows, volume);
            if (value != null) {
                converted.add(value);
            }
        }
        return converted;
    }

    private <T> T pick(List<T> items, int index, String what, LabelRow row) {
        if (index >= items.size()) {
            throw wrongRow(row, "names " + what + " " + index + " of " + items.size() + ", which are counted from 0");
        }
        return items.get(index);
    }

    private MalformedInputException wrongRow(LabelRow row, String problem) {
        return new MalformedInputException(source(), "line " + row.line() + " " + problem, "Correct the row");
    }

    private static boolean isUnknown(List<Float> values) {
        return values.stream().allMatch(value -> value.isNaN());
    }

    private static List<Float> majority(List<LabelRow> rows, List<String> labels) {
        return labels.stream()
                .map(label -> (float) Vote.of(rows, label).majority().orElse(Double.NaN))
                .toList();
    }
}
