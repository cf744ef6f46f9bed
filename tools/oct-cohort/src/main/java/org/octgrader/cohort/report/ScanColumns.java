package org.octgrader.cohort.report;

import static org.octgrader.cohort.report.Column.decimal;
import static org.octgrader.cohort.report.Column.optional;
import static org.octgrader.cohort.report.Column.required;
import static org.octgrader.cohort.report.Column.whole;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.octgrader.cohort.scan.CohortScan;
import org.octgrader.cohort.scan.Failure;
import org.octgrader.cohort.scan.Screening;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.measurement.Figures;
import org.octgrader.notice.Notice;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;

/** The columns of the tables that have a row for each scan. Scripts rely on their names. */
public final class ScanColumns {
    /** The columns of the failures. */
    public static final List<Column<Failure>> FAILURES = List.of(
            required("image", String.class, Failure::image),
            whole("series", Failure::series),
            required("problem", String.class, Failure::problem),
            required("remedy", String.class, Failure::remedy),
            whole("manifest_row", Failure::manifestRow));

    private static final List<Column<CohortScan>> IDENTITY = List.of(
            required("image", String.class, CohortScan::image),
            required("series", Integer.class, scan -> scan.grading().series()),
            optional("patient", String.class, scan -> scan.subject().patient()),
            optional("eye", String.class, scan -> scan.subject().eye().map(Enum::name)),
            optional("date", LocalDate.class, scan -> scan.subject().date()));

    private ScanColumns() {}

    /** Returns the columns of the volumes. The findings of one that the quality filter drops are empty. */
    public static List<Column<CohortScan>> volumes(
            Screening screening, List<Label> labels, Optional<Figures> anyFigures) {
        List<Column<CohortScan>> columns = new ArrayList<>(IDENTITY);
        columns.add(required(
                "bscans",
                Integer.class,
                scan -> scan.grading().biomarkers().bScans().size()));
        columns.add(required(
                "gradable_bscans",
                Integer.class,
                scan -> scan.grading().biomarkers().gradableCount()));
        columns.add(decimal("quality_index", scan -> scan.grading().biomarkers().qualityIndex()));
        columns.add(required("low_quality", Boolean.class, scan -> !screening.keeps(scan.grading())));
        findings(screening).forEach(column -> columns.add(ifKept(column, screening)));
        columns.add(required(
                "warnings",
                String.class,
                scan -> String.join("; ", scan.grading().warnings())));
        columns.add(required("evidence", String.class, scan -> staging(scan).evidence()));
        columns.add(required(
                "bundle_digest",
                String.class,
                scan -> scan.grading().provenance().bundleDigest()));
        columns.add(required(
                "precision", String.class, scan -> scan.grading().provenance().precision()));
        columns.add(ifKept(
                required(
                        "reason_code",
                        String.class,
                        scan -> staging(scan).code().name()),
                screening));
        columns.add(ifKept(
                required(
                        "doubt_codes", String.class, scan -> codes(staging(scan).doubts())),
                screening));
        columns.add(required(
                "warning_codes", String.class, scan -> codes(scan.grading().notices())));
        // Labels of one's own and figures come last, so that every other column has one place for all models.
        labels.stream()
                .filter(label -> !(label instanceof Biomarker))
                .forEach(label -> columns.add(ifKept(count(label), screening)));
        anyFigures
                .map(FigureColumns::ofScans)
                .orElse(List.of())
                .forEach(column -> columns.add(ifKept(column, screening)));
        return List.copyOf(columns);
    }

    static List<Column<CohortScan>> unplaced() {
        List<Column<CohortScan>> columns = new ArrayList<>(IDENTITY);
        columns.add(required(
                "reason",
                String.class,
                scan -> String.join("; ", scan.placement().obstacles())));
        columns.add(whole("manifest_row", scan -> scan.placement().manifestRow()));
        return List.copyOf(columns);
    }

    private static List<Column<CohortScan>> findings(Screening screening) {
        List<Column<CohortScan>> columns = new ArrayList<>(List.of(
                required("stage", String.class, scan -> staging(scan).stage().name()),
                required("confident", Boolean.class, scan -> staging(scan).confident()),
                required(
                        "screened_stage",
                        String.class,
                        scan -> screening.stage(staging(scan)).name()),
                required("reason", String.class, scan -> staging(scan).reason()),
                required(
                        "not_assessed",
                        String.class,
                        scan -> String.join(" ", scan.grading().notAssessed()))));
        for (StageFinding finding : StageFinding.values()) {
            columns.add(optional(
                    finding + "_probability",
                    Double.class,
                    scan -> staging(scan)
                            .finding(finding)
                            .map(found -> found.runs().mean())));
            columns.add(optional(
                    finding + "_margin",
                    Double.class,
                    scan -> staging(scan)
                            .finding(finding)
                            .map(found -> found.runs().margin())));
            if (finding.isLate()) {
                columns.add(required(
                        finding + "_screen",
                        String.class,
                        scan -> screening
                                .policy()
                                .screen(staging(scan), finding)
                                .name()));
            }
        }
        Biomarker.ALL.forEach(biomarker -> columns.add(count(biomarker)));
        return columns;
    }

    private static Column<CohortScan> count(Label label) {
        return whole(
                label.name() + "_bscans", scan -> scan.grading().biomarkers().count(label));
    }

    private static Column<CohortScan> ifKept(Column<CohortScan> column, Screening screening) {
        return new Column<>(
                column.name(),
                column.type(),
                scan -> screening.keeps(scan.grading()) ? column.value().apply(scan) : Optional.empty());
    }

    private static String codes(List<Notice> notices) {
        return notices.stream().map(notice -> notice.code().name()).distinct().collect(Collectors.joining(" "));
    }

    private static Staging staging(CohortScan scan) {
        return scan.grading().staging();
    }
}
