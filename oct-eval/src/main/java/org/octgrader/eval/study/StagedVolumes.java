package org.octgrader.eval.study;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.eval.metrics.Grades;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.labels.VolumeColumns;
import org.octgrader.labels.Vote;
import org.octgrader.staging.StageFinding;

/** Makes the volumes of a {@link StagingStudy} from a table of predictions and a table of grades. */
final class StagedVolumes {
    /** The margins from which Leingang et al. (2023) call a finding confident, for predictions that do not say. */
    private static final Map<StageFinding, Double> PUBLISHED_MARGINS =
            Map.of(StageFinding.MNV, 0.8, StageFinding.MA, 0.85, StageFinding.DRUSEN, 0.8, StageFinding.NORMAL, 0.5);

    private static final int MOST_B_SCANS = 100_000;

    private final GradeTable grades;
    private final LabelTable table;
    private final Predictions.Aligned model;
    private final Map<StageFinding, Grades> calls;
    private final Map<ImageKey, List<LabelRow>> bScanGrades;

    private StagedVolumes(GradeTable grades, Predictions predictions) {
        this.grades = grades;
        table = predictions.table();
        model = predictions.on(grades.images());
        calls = Keyed.map(List.of(StageFinding.values()), finding -> model.calls(finding.name()));
        UnaryOperator<ImageKey> normalised = ImagePaths.normaliser();
        bScanGrades = grades.whole().rows().stream()
                .filter(row -> row.key().bScan().isPresent())
                .collect(Collectors.groupingBy(row ->
                        bScanKey(normalised.apply(row.key()), row.key().bScan().orElseThrow())));
    }

    /** Returns the study of the volumes that have a prediction, or nothing where none has a graded finding. */
    static Optional<StagingStudy> study(GradeTable grades, Predictions predictions, StudyOptions options) {
        StagedVolumes tables = new StagedVolumes(grades, predictions);
        List<StagedVolume> volumes = IntStream.range(0, grades.images().size())
                .filter(index -> tables.model.rows().get(index).isPresent())
                .mapToObj(tables::volume)
                .toList();
        return volumes.stream().allMatch(volume -> volume.truth().isEmpty())
                ? Optional.empty()
                : Optional.of(StagingStudy.of(volumes, options));
    }

    private StagedVolume volume(int index) {
        GradedImage image = grades.images().get(index);
        LabelRow row = model.rows().get(index).orElseThrow();
        Map<StageFinding, StagedVolume.Prediction> predictions = new EnumMap<>(StageFinding.class);
        Map<StageFinding, Boolean> truth = new EnumMap<>(StageFinding.class);
        for (StageFinding finding : StageFinding.values()) {
            Vote vote = image.vote(finding.name());
            if (vote.isDecided()) {
                truth.put(finding, vote.isPresent());
            }
            if (row.value(finding.name()).isPresent()) {
                predictions.put(
                        finding,
                        prediction(row, finding, Keyed.get(calls, finding).isPresent(index)));
            }
        }
        int bScans = (int) number(row, VolumeColumns.B_SCANS, MOST_B_SCANS).orElse(0);
        return new StagedVolume(
                image.patientOrFile(),
                predictions,
                truth,
                predictions.isEmpty() ? List.of() : lateBScans(row, bScans),
                bScans == 0 ? Optional.empty() : gradedLate(bScanKey(image.key(), bScans / 2)));
    }

    private StagedVolume.Prediction prediction(LabelRow row, StageFinding finding, boolean present) {
        double probability = row.value(finding.name()).orElseThrow();
        // A model that ran once, with no dropout, has this margin.
        double margin = number(row, VolumeColumns.margin(finding), 1).orElse(Math.abs(2 * probability - 1));
        boolean confident = table.noteColumns().contains(VolumeColumns.DECISIVE)
                ? decisive(row).contains(finding.name())
                : margin >= Keyed.get(PUBLISHED_MARGINS, finding);
        return new StagedVolume.Prediction(probability, present, margin, confident);
    }

    private Set<String> decisive(LabelRow row) {
        Set<String> listed = listed(row, VolumeColumns.DECISIVE);
        if (!TableLevel.FINDINGS.containsAll(listed)) {
            throw wrongCell(row, VolumeColumns.DECISIVE, "List some of " + TableLevel.FINDINGS + ", or leave it empty");
        }
        return listed;
    }

    private List<Boolean> lateBScans(LabelRow row, int bScans) {
        if (!table.noteColumns().contains(VolumeColumns.LATE_B_SCANS)) {
            return List.of();
        }
        Set<String> listed = listed(row, VolumeColumns.LATE_B_SCANS);
        List<Boolean> late = IntStream.range(0, bScans)
                .mapToObj(i -> listed.contains(String.valueOf(i)))
                .toList();
        if (Collections.frequency(late, true) < listed.size()) {
            throw wrongCell(row, VolumeColumns.LATE_B_SCANS, "List B-scans from 0 to below the row's bscans");
        }
        return late;
    }

    /** One late finding settles it, and ruling both out takes a grade for each, or one of HEALTHY. */
    private Optional<Boolean> gradedLate(ImageKey bScan) {
        List<LabelRow> rows = bScanGrades.getOrDefault(bScan, List.of());
        Predicate<String> present = label -> Vote.of(rows, label).isPresent();
        Predicate<String> decided = label -> Vote.of(rows, label).isDecided();
        if (Stream.of("MNV", "SRF", "IRF", "IRC", "MA", "GA").anyMatch(present)) {
            return Optional.of(true);
        }
        boolean ruledOut = (decided.test("MNV") || Stream.of("SRF", "IRF").allMatch(decided))
                && Stream.of("MA", "GA").anyMatch(decided);
        return ruledOut || present.test("HEALTHY") ? Optional.of(false) : Optional.empty();
    }

    private static ImageKey bScanKey(ImageKey volume, int bScan) {
        return new ImageKey(volume.image(), OptionalInt.of(volume.series().orElse(0)), OptionalInt.of(bScan));
    }

    private static Set<String> listed(LabelRow row, String column) {
        return Predictions.listed(row.notes().getOrDefault(column, ""));
    }

    private OptionalDouble number(LabelRow row, String column, int most) {
        String cell = row.notes().get(column);
        if (cell == null) {
            return OptionalDouble.empty();
        }
        double value =
                cell.matches("\\d+([.,]\\d*)?([eE]-?\\d+)?") ? Double.parseDouble(cell.replace(',', '.')) : Double.NaN;
        if (!(value <= most)) {
            throw wrongCell(row, column, "Write a number from 0 to " + most + ", or leave it empty");
        }
        return OptionalDouble.of(value);
    }

    private MalformedInputException wrongCell(LabelRow row, String column, String remedy) {
        return new MalformedInputException(
                table.source(), "row " + row.line() + " cannot be read in column " + column, remedy);
    }
}
