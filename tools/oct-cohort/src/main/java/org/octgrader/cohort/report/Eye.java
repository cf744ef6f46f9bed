package org.octgrader.cohort.report;

import static org.octgrader.cohort.report.Column.optional;
import static org.octgrader.cohort.report.Column.required;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.octgrader.measurement.Figures;
import org.octgrader.measurement.Rates;
import org.octgrader.scan.Laterality;
import org.octgrader.staging.Stage;
import org.octgrader.timeline.Onset;
import org.octgrader.timeline.Timeline;
import org.octgrader.timeline.Visit;

/** One eye of one patient. */
record Eye(String patient, Laterality side, Timeline timeline, Rates rates) {
    static List<Column<Eye>> columns(Optional<Figures> anyFigures) {
        List<Column<Eye>> columns = new ArrayList<>(List.of(
                required("patient", String.class, Eye::patient),
                required("eye", String.class, eye -> eye.side().name()),
                required("scans", Integer.class, eye -> eye.timeline().visits().size()),
                required(
                        "first_date",
                        LocalDate.class,
                        eye -> eye.timeline().visits().get(0).date()),
                required("last_date", LocalDate.class, Eye::lastDate),
                required("stage", String.class, eye -> eye.timeline().stage().name()),
                required("confident", Boolean.class, eye -> eye.timeline().isConfident()),
                required("suspected", String.class, eye -> names(eye.timeline().suspected())),
                required(
                        "not_assessed",
                        String.class,
                        eye -> names(eye.timeline().notAssessed()))));
        for (Stage stage : Timeline.STAGES) {
            String prefix = stage.name().toLowerCase(Locale.ROOT);
            columns.add(optional(
                    prefix + "_after",
                    LocalDate.class,
                    eye -> eye.timeline()
                            .onset(stage)
                            .flatMap(Onset::lastWithout)
                            .map(Visit::date)));
            columns.add(optional(
                    prefix + "_by",
                    LocalDate.class,
                    eye -> eye.timeline()
                            .onset(stage)
                            .map(onset -> onset.firstWith().date())));
            columns.add(optional(
                    prefix + "_certainty",
                    String.class,
                    eye -> eye.timeline()
                            .onset(stage)
                            .map(onset -> onset.certainty().name())));
        }
        anyFigures.ifPresent(pattern -> columns.addAll(FigureColumns.ofRates(pattern, Eye::rates)));
        return List.copyOf(columns);
    }

    private LocalDate lastDate() {
        List<Visit> visits = timeline.visits();
        return visits.get(visits.size() - 1).date();
    }

    private static String names(List<? extends Enum<?>> values) {
        return values.stream().map(Enum::name).collect(Collectors.joining(" "));
    }
}
