package org.octgrader.io.results;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVPrinter;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.KermanyTree;
import org.octgrader.grading.Label;
import org.octgrader.io.tables.CsvCells;
import org.octgrader.result.GradedScan;

/** A row for each B-scan. Scripts rely on these columns and their order. */
public final class ResultCsv {
    public static final String PRESENT = "present";
    public static final String KERMANY_CLASS = "kermany_class";

    private static final int DECIMALS = 8;

    private ResultCsv() {}

    public static void writeHeader(List<Label> labels, Appendable out) throws IOException {
        List<Object> names = new ArrayList<>(List.of("image", "series", "bscan", "gradable"));
        names.addAll(Biomarker.ALL);
        names.addAll(List.of(PRESENT, KERMANY_CLASS, "warnings"));
        // Labels of one's own come last, so that every other column has one place for all bundles.
        labels.stream().filter(label -> !(label instanceof Biomarker)).forEach(names::add);
        CsvCells.printer(out).printRecord(names);
    }

    public static void writeRows(GradedScan scan, Appendable out) throws IOException {
        CSVPrinter printer = CsvCells.printer(out);
        List<Label> own = scan.grading().biomarkers().labels().stream()
                .filter(label -> !(label instanceof Biomarker))
                .toList();
        List<BScanGrade> grades = scan.grading().biomarkers().bScans();
        for (int index = 0; index < grades.size(); index++) {
            BScanGrade grade = grades.get(index);
            List<Object> cells = new ArrayList<>(
                    List.of(CsvCells.text(scan.image()), scan.grading().series(), index, grade.isGradable()));
            Biomarker.ALL.forEach(
                    biomarker -> cells.add(decimal(grade.finding(biomarker).probability())));
            cells.add(present(grade));
            cells.add(kermanyClass(grade));
            List<String> warnings = new ArrayList<>(scan.grading().warnings());
            grade.ungradable().ifPresent(reason -> warnings.add(0, "Ungradable: " + reason.description()));
            cells.add(CsvCells.text(String.join("; ", warnings)));
            own.forEach(label -> cells.add(decimal(grade.finding(label).probability())));
            printer.printRecord(cells);
        }
    }

    public static String present(BScanGrade grade) {
        return grade.present().stream().map(Label::name).collect(Collectors.joining(" "));
    }

    public static String kermanyClass(BScanGrade grade) {
        return grade.kermanyClass(KermanyTree.AMENDED).map(Enum::name).orElse("");
    }

    static String decimal(OptionalDouble value) {
        return value.isEmpty()
                ? ""
                : BigDecimal.valueOf(value.getAsDouble())
                        .setScale(DECIMALS, RoundingMode.HALF_EVEN)
                        .toPlainString();
    }
}
