package org.octgrader.spark;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.octgrader.cohort.report.Column;
import org.octgrader.cohort.report.FigureColumns;
import org.octgrader.cohort.report.ScanColumns;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.cohort.scan.FileResult;
import org.octgrader.cohort.scan.Placement;
import org.octgrader.cohort.scan.ScanFigures;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.io.Results;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.Rates;
import org.octgrader.scan.Laterality;

/** Turns results into Spark's rows, and back. */
final class Tables {
    /** A row for each graded series, with its JSON, and for each failure. */
    static final StructType RESULTS = schema(ScanColumns.FAILURES)
            .add("patient", DataTypes.StringType)
            .add("eye", DataTypes.StringType)
            .add("date", DataTypes.DateType)
            .add("json", DataTypes.StringType)
            .add("figures", DataTypes.StringType);

    private record BScanRow(CohortScan scan, int index, BScanGrade grade) {}

    /** A measured scan whose patient, eye and date are known. */
    record MeasuredVisit(String patient, String eye, LocalDate date, String figures) implements Serializable {
        static MeasuredVisit of(CohortScan scan) {
            Subject subject = scan.subject();
            return new MeasuredVisit(
                    subject.patient().orElseThrow(),
                    subject.eye().orElseThrow().name(),
                    subject.date().orElseThrow(),
                    scan.measured().orElseThrow().json());
        }
    }

    private record EyeRow(MeasuredVisit any, int scans, Rates rates) {}

    private Tables() {}

    static List<Row> results(FileResult result) {
        List<Row> rows = new ArrayList<>();
        for (CohortScan scan : result.graded()) {
            Subject subject = scan.subject();
            rows.add(RowFactory.create(
                    scan.image(),
                    scan.grading().series(),
                    null,
                    null,
                    null,
                    subject.patient().orElse(null),
                    subject.eye().map(Enum::name).orElse(null),
                    subject.date().orElse(null),
                    Results.toJson(scan.result()),
                    scan.measured().map(ScanFigures::json).orElse(null)));
        }
        for (Failure failure : result.failures()) {
            rows.add(RowFactory.create(Arrays.copyOf(cells(ScanColumns.FAILURES, failure), RESULTS.size())));
        }
        return rows;
    }

    /** Reads back a row of {@link #RESULTS} that is no failure. */
    static CohortScan scan(Row result) {
        Subject subject = new Subject(
                Optional.ofNullable(result.<String>getAs("patient")),
                Optional.empty(),
                Optional.ofNullable(result.<String>getAs("eye")).map(Laterality::valueOf),
                Optional.ofNullable(result.<LocalDate>getAs("date")));
        return new CohortScan(
                Results.fromJson(result.getAs("json")),
                Placement.of(subject),
                Optional.ofNullable(result.<String>getAs("figures")).map(ScanFigures::parse));
    }

    static StructType rateSchema(Figures pattern) {
        return schema(rateColumns(pattern));
    }

    /** Returns the row of the visits of one eye. */
    static Row rates(Iterable<MeasuredVisit> visits) {
        List<Rates.Dated> dated = new ArrayList<>();
        visits.forEach(visit -> dated.add(
                new Rates.Dated(visit.date(), ScanFigures.parse(visit.figures()).figures())));
        return row(
                rateColumns(dated.get(0).figures()),
                new EyeRow(visits.iterator().next(), dated.size(), Rates.of(dated)));
    }

    private static List<Column<EyeRow>> rateColumns(Figures pattern) {
        List<Column<EyeRow>> columns = new ArrayList<>(List.of(
                Column.required("patient", String.class, row -> row.any().patient()),
                Column.required("eye", String.class, row -> row.any().eye()),
                Column.required("scans", Integer.class, EyeRow::scans)));
        columns.addAll(FigureColumns.ofRates(pattern, EyeRow::rates));
        return columns;
    }

    static StructType bScanSchema(List<Label> labels) {
        return schema(bScanColumns(labels));
    }

    static List<Row> bScans(CohortScan scan) {
        List<BScanGrade> grades = scan.grading().biomarkers().bScans();
        List<Column<BScanRow>> columns =
                bScanColumns(scan.grading().biomarkers().labels());
        return IntStream.range(0, grades.size())
                .mapToObj(index -> row(columns, new BScanRow(scan, index, grades.get(index))))
                .toList();
    }

    static <T> Row row(List<Column<T>> columns, T source) {
        return RowFactory.create(cells(columns, source));
    }

    static <T> StructType schema(List<Column<T>> columns) {
        Map<Class<?>, DataType> types = Map.of(
                String.class, DataTypes.StringType,
                Integer.class, DataTypes.IntegerType,
                Double.class, DataTypes.DoubleType,
                Boolean.class, DataTypes.BooleanType,
                LocalDate.class, DataTypes.DateType);
        return DataTypes.createStructType(columns.stream()
                .map(column -> DataTypes.createStructField(
                        column.name(), Objects.requireNonNull(types.get(column.type())), true))
                .toList());
    }

    private static <T> Object[] cells(List<Column<T>> columns, T source) {
        return columns.stream()
                .map(column -> column.value().apply(source).orElse(null))
                .toArray();
    }

    private static List<Column<BScanRow>> bScanColumns(List<Label> labels) {
        List<Column<BScanRow>> columns = new ArrayList<>(List.of(
                Column.required("image", String.class, row -> row.scan().image()),
                Column.required(
                        "series", Integer.class, row -> row.scan().grading().series()),
                Column.required("bscan", Integer.class, BScanRow::index),
                Column.required("gradable", Boolean.class, row -> row.grade().isGradable())));
        Biomarker.ALL.forEach(biomarker -> columns.add(probability(biomarker)));
        columns.add(Column.required(
                "present",
                String.class,
                row -> row.grade().present().stream().map(Label::name).collect(Collectors.joining(" "))));
        labels.stream()
                .filter(label -> !(label instanceof Biomarker))
                .forEach(label -> columns.add(probability(label)));
        return List.copyOf(columns);
    }

    private static Column<BScanRow> probability(Label label) {
        return Column.decimal(label.name(), row -> row.grade().finding(label).probability());
    }
}
