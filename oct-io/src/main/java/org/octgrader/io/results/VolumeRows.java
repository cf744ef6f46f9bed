package org.octgrader.io.results;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.grading.Call;
import org.octgrader.io.tables.CsvCells;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.labels.VolumeColumns;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.staging.VolumeFinding;

/** A row for each volume, as CSV or as a table of predictions. Scripts rely on these columns and their order. */
public final class VolumeRows {
    private static final List<StageFinding> FINDINGS = List.of(StageFinding.values());
    private static final List<String> LABELS = FINDINGS.stream().map(Enum::name).toList();
    private static final List<String> NOTES = Stream.of(
                    Stream.of(ResultCsv.PRESENT, VolumeColumns.DECISIVE),
                    FINDINGS.stream().map(VolumeColumns::margin),
                    Stream.of(VolumeColumns.B_SCANS, VolumeColumns.LATE_B_SCANS, LabelRow.GRADABLE),
                    Stream.of("stage", "confident", "reason_code", "reason", "warnings"))
            .flatMap(names -> names)
            .toList();

    private VolumeRows() {}

    public static void writeHeader(Appendable out) throws IOException {
        CsvCells.printer(out)
                .printRecord(
                        Stream.of(List.of("image", "series"), LABELS, NOTES).flatMap(List::stream));
    }

    public static void writeRow(GradedScan scan, Appendable out) throws IOException {
        LabelRow row = row(0, scan);
        List<Object> cells = new ArrayList<>(
                List.of(CsvCells.text(scan.image()), scan.grading().series()));
        LABELS.forEach(label -> cells.add(ResultCsv.decimal(row.value(label))));
        NOTES.forEach(note -> cells.add(CsvCells.text(row.notes().getOrDefault(note, ""))));
        CsvCells.printer(out).printRecord(cells);
    }

    public static LabelTable table(List<GradedScan> scans) {
        List<LabelRow> rows = IntStream.range(0, scans.size())
                .mapToObj(i -> row(i + 1, scans.get(i)))
                .toList();
        return new LabelTable("the results", LABELS, rows, NOTES);
    }

    private static LabelRow row(int line, GradedScan scan) {
        Grading grading = scan.grading();
        Staging staging = grading.staging();
        Map<String, Double> values = new HashMap<>();
        Map<String, String> notes = new HashMap<>();
        staging.findings().forEach((name, finding) -> {
            values.put(name.name(), finding.runs().mean());
            notes.put(
                    VolumeColumns.margin(name),
                    ResultCsv.decimal(OptionalDouble.of(finding.runs().margin())));
        });
        notes.put(ResultCsv.PRESENT, names(staging, finding -> finding.call() == Call.PRESENT));
        notes.put(VolumeColumns.DECISIVE, names(staging, VolumeFinding::isDecisive));
        notes.put(
                VolumeColumns.B_SCANS,
                String.valueOf(grading.biomarkers().bScans().size()));
        notes.put(VolumeColumns.LATE_B_SCANS, lateBScans(staging.bScanClasses()));
        notes.put(LabelRow.GRADABLE, String.valueOf(staging.stage() != Stage.UNGRADABLE));
        notes.put("stage", staging.stage().name());
        notes.put("confident", String.valueOf(staging.confident()));
        notes.put("reason_code", staging.code().name());
        notes.put("reason", staging.reason());
        notes.put("warnings", String.join("; ", grading.warnings()));
        notes.values().removeIf(String::isEmpty);
        ImageKey key = new ImageKey(scan.image(), OptionalInt.of(grading.series()), OptionalInt.empty());
        return new LabelRow(line, key, Optional.empty(), OptionalInt.empty(), Optional.empty(), values, notes);
    }

    private static String names(Staging staging, Predicate<VolumeFinding> test) {
        return FINDINGS.stream()
                .filter(name -> staging.finding(name).filter(test).isPresent())
                .map(Enum::name)
                .collect(Collectors.joining(" "));
    }

    private static String lateBScans(List<Set<StageFinding>> classes) {
        return IntStream.range(0, classes.size())
                .filter(index -> classes.get(index).stream().anyMatch(StageFinding::isLate))
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(" "));
    }
}
