package org.octgrader.annotate;

import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.util.List;
import java.util.Objects;

/** What the coordinator's page can ask. */
final class CoordinatorRoutes {
    private static final String API = "/api/coordinator/";

    record Overview(
            Progress.Totals totals,
            List<Progress.GraderRow> graders,
            List<String> problems,
            int gradersPerScan,
            boolean suggestions,
            boolean leastCertainFirst,
            long maxUploadBytes) {}

    record Agreement(LiveAgreement bScans, LiveAgreement volumes) {}

    record Name(String name) {}

    record Value(int value) {}

    private final Study study;
    private final People people;
    private final Uploads uploads;

    CoordinatorRoutes(Study study, People people, Uploads uploads) {
        this.study = study;
        this.people = people;
        this.uploads = uploads;
    }

    void addTo(RoutesConfig routes) {
        routes.before(API + "*", http -> {
            if (!people.isCoordinator(WebServer.token(http))) {
                throw WebServer.notSignedIn();
            }
        });
        routes.get(API + "overview", http -> http.json(overview()));
        routes.get(API + "agreement", http -> {
            List<StoredGrade> grades = StoredGrade.all(study.database);
            http.json(new Agreement(LiveAgreement.of(grades, false), LiveAgreement.of(grades, true)));
        });
        routes.post(
                API + "graders", http -> people.add(http.bodyAsClass(Name.class).name()));
        routes.post(API + "graders/{grader}/link", http -> people.replaceLink(WebServer.number(http, "grader")));
        routes.delete(API + "graders/{grader}/link", http -> people.revokeLink(WebServer.number(http, "grader")));
        routes.put(API + "graders-per-scan", http -> study.settings.gradersPerScan(value(http, Settings.MAX_GRADERS)));
        routes.get(
                API + "scans",
                http -> http.json(study.progress.scans(Objects.requireNonNullElse(http.queryParam("search"), ""))));
        routes.post(API + "scans", uploads::receive);
        routes.put(
                API + "scans/{scan}/patient",
                http -> study.database.update(
                        "UPDATE volume SET patient = ?, patient_from = 'coordinator' WHERE id = ?",
                        value(http, 999_999_999),
                        WebServer.number(http, "scan")));
        routes.post(API + "refresh", http -> study.catalog.refresh((done, all) -> {}));
        routes.post(API + "export", http -> http.json(study.export.write()));
        routes.get(
                API + "export/{table}",
                http -> http.result(study.export.read(http.pathParam("table"))).contentType("text/csv; charset=utf-8"));
    }

    private Overview overview() {
        return new Overview(
                study.progress.totals(),
                study.progress.graders(),
                study.progress.problems(),
                study.settings.gradersPerScan(),
                study.assistance.suggestions(),
                study.assistance.leastCertainFirst(),
                uploads.maxBytes());
    }

    private static int value(Context http, int most) {
        int value = http.bodyAsClass(Value.class).value();
        if (value < 1 || value > most) {
            throw new BadRequestResponse("Give a whole number from 1 to " + most + ".");
        }
        return value;
    }
}
