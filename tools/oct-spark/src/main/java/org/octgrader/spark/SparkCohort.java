package org.octgrader.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.CollectionAccumulator;
import org.octgrader.cohort.privacy.Alias;
import org.octgrader.cohort.privacy.KeyFile;
import org.octgrader.cohort.report.ScanColumns;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.ScanSettings;
import org.octgrader.commands.ScreeningOptions;
import org.octgrader.grading.Label;
import org.octgrader.measurement.Figures;

/** The driver's part: lists the archive, has the executors grade it, and writes Parquet tables under {@code out}. */
record SparkCohort(SparkSession spark, KeyFile key, String out) {
    // A few minutes of one core, which is the most that a lost executor costs for each of its cores.
    private static final int FILES_A_TASK = 32;
    private static final int LEAST_TASKS_A_CORE = 4;

    /** Returns a line of counts. */
    String grade(Archive archive, GraderSettings settings, ScanSettings forScans, ScreeningOptions thresholds)
            throws IOException {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        Archive.Contents contents = archive.list(context);
        List<Archive.Item> items = new ArrayList<>(contents.items());
        remember(items.stream().map(item -> key.pseudonyms().file(item.name())));
        // Neighbours are alike in size, so mixing them evens out the tasks.
        Collections.shuffle(items, new Random(0));
        int tasks = Math.max(items.size() / FILES_A_TASK, LEAST_TASKS_A_CORE * context.defaultParallelism());
        // Unnamed, it shows neither in Spark's pages nor in its event log.
        CollectionAccumulator<String> patientIds = spark.sparkContext().collectionAccumulator();
        // Written before anything is derived: a cached result would be lost with its executor, and graded again.
        write(
                "results",
                Tables.RESULTS,
                context.parallelize(items, Math.min(items.size(), tasks))
                        .flatMap(new GradingTask(archive, settings, key.pseudonyms(), forScans, patientIds)));
        remember(patientIds.value().stream().flatMap(id -> key.pseudonyms().patient(id).stream()));
        Dataset<Row> results = spark.read().schema(Tables.RESULTS).parquet(out + "/results");
        derive(results, thresholds);
        Map<Boolean, Long> counts =
                results.select("problem").javaRDD().map(row -> row.isNullAt(0)).countByValue();
        return String.format(
                Locale.ROOT,
                "%,d scans, %,d failures, %,d unrelated files",
                counts.getOrDefault(true, 0L),
                counts.getOrDefault(false, 0L),
                contents.unrelatedFiles());
    }

    private void derive(Dataset<Row> results, ScreeningOptions thresholds) {
        JavaRDD<CohortScan> scans = results.where("problem IS NULL").javaRDD().map(Tables::scan);
        // One model graded them all, so any result has the labels of every one.
        Optional<CohortScan> any = results.where("problem IS NULL").takeAsList(1).stream()
                .map(Tables::scan)
                .findFirst();
        List<Label> labels =
                any.map(scan -> scan.grading().biomarkers().labels()).orElse(List.of());
        Optional<Figures> anyFigures = any.flatMap(CohortScan::figures);
        write(
                "volumes",
                Tables.schema(ScanColumns.volumes(thresholds.screening(), labels, anyFigures)),
                scans.map(scan -> Tables.row(
                        ScanColumns.volumes(
                                thresholds.screening(),
                                scan.grading().biomarkers().labels(),
                                scan.figures()),
                        scan)));
        write(
                "bscans",
                Tables.bScanSchema(labels),
                scans.filter(scan -> thresholds.screening().keeps(scan.grading()))
                        .flatMap(scan -> Tables.bScans(scan).iterator()));
        anyFigures.ifPresent(pattern -> write("rates", Tables.rateSchema(pattern), rates(results, thresholds)));
        results.where("problem IS NOT NULL")
                .selectExpr(Tables.schema(ScanColumns.FAILURES).fieldNames())
                .write()
                .parquet(out + "/failures");
    }

    /** Returns a row for each eye. Only the stored text of a scan's figures is sent between executors. */
    private static JavaRDD<Row> rates(Dataset<Row> results, ScreeningOptions thresholds) {
        return results.where("figures IS NOT NULL")
                .javaRDD()
                .map(Tables::scan)
                .filter(scan -> scan.placement().obstacles().isEmpty()
                        && thresholds.screening().keeps(scan.grading()))
                .map(Tables.MeasuredVisit::of)
                .groupBy(visit -> visit.patient() + " " + visit.eye())
                .values()
                .map(Tables::rates);
    }

    private void write(String table, StructType schema, JavaRDD<Row> rows) {
        spark.createDataFrame(rows, schema).write().parquet(out + "/" + table);
    }

    private void remember(Stream<Alias> aliases) throws IOException {
        Set<String> known = new HashSet<>();
        key.forEach(alias -> known.add(alias.pseudonym()));
        key.add(aliases.filter(alias -> known.add(alias.pseudonym())).toList());
    }
}
