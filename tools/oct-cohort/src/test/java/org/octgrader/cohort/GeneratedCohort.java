package org.octgrader.cohort;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import org.octgrader.cohort.report.CohortReport;
import org.octgrader.cohort.report.CohortSource;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.cohort.scan.Placement;
import org.octgrader.cohort.scan.Screening;
import org.octgrader.cohort.scan.Subject;
import org.octgrader.grading.Label;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.Laterality;

/** Made-up results of any number, for trying the page at scale. */
record GeneratedCohort(int volumes) implements CohortSource {
    private static final List<String> HISTORIES =
            List.of("N", "Nn", "NNeEE", "EEUEWWEEwEE", "EEeGGB", "NF", "EwEE", "W", "eEE?", "EEEwwTT", "NIN");

    static void write(int volumes, Path folder) throws IOException {
        CohortReport.write(
                new GeneratedCohort(volumes),
                new CohortReport.Settings(Archives.PROVENANCE, Screening.DEFAULT, 0, true, 0),
                folder);
    }

    @Override
    public void forEachScan(Visitor<CohortScan> visitor) throws IOException {
        Random random = new Random(1);
        for (int made = 0; made < volumes; ) {
            String history = HISTORIES.get(random.nextInt(HISTORIES.size()));
            Optional<String> patient = Optional.of(name('P', random));
            LocalDate date = LocalDate.of(2010, 1, 1).plusDays(random.nextInt(2000));
            for (int visit = 0; visit < history.length() && made < volumes; visit++, made++) {
                date = date.plusDays(28 + random.nextInt(200));
                GradedScan result = new GradedScan(
                        name('F', random),
                        Archives.grading(history.charAt(visit), 0, Archives.B_SCANS, List.of(), Archives.PROVENANCE));
                Subject subject = new Subject(patient, Optional.empty(), Optional.of(Laterality.OD), Optional.of(date));
                visitor.visit(new CohortScan(result, Placement.of(subject)));
            }
        }
    }

    @Override
    public void forEachFailure(Visitor<Failure> visitor) {}

    @Override
    public List<Label> labels() {
        return List.of();
    }

    @Override
    public Original original(CohortScan scan) {
        return new Original("none", Optional::empty);
    }

    private static String name(char kind, Random random) {
        return String.format(Locale.ROOT, "%c-%016x%04x", kind, random.nextLong(), random.nextInt(1 << 16));
    }
}
