package org.octgrader.spark;

import java.io.IOException;
import java.util.Iterator;
import java.util.Set;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.util.CollectionAccumulator;
import org.octgrader.cohort.privacy.Pseudonyms;
import org.octgrader.cohort.scan.FileResult;
import org.octgrader.cohort.scan.ScanGrader;
import org.octgrader.cohort.scan.ScanSettings;

/**
 * Grades one file on an executor.
 *
 * @param patientIds carries the ids to the driver's look-up table, by a way that leaves them in no output
 */
record GradingTask(
        Archive archive,
        GraderSettings settings,
        Pseudonyms pseudonyms,
        ScanSettings forScans,
        CollectionAccumulator<String> patientIds)
        implements FlatMapFunction<Archive.Item, Row> {
    @Override
    public Iterator<Row> call(Archive.Item item) throws IOException {
        FileResult result = new ScanGrader(settings.grader(), pseudonyms, forScans).grade(archive.open(item), Set.of());
        result.patients().forEach(patient -> patientIds.add(patient.value()));
        return Tables.results(result).iterator();
    }
}
