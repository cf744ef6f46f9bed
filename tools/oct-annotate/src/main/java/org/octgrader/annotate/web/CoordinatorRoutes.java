package org.octgrader.annotate.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import org.octgrader.annotate.storage.Catalog;
import org.octgrader.annotate.storage.Refusal;
import org.octgrader.annotate.storage.Uploads;
import org.octgrader.annotate.study.LiveAgreement;
import org.octgrader.annotate.study.People;
import org.octgrader.annotate.study.Progress;
import org.octgrader.annotate.study.Role;
import org.octgrader.annotate.study.Study;

/** What the coordinator's page can ask, apart from uploads and pictures. */
final class CoordinatorRoutes {
    private static final String API = Access.COORDINATOR;

    record Overview(
            Progress.Totals totals,
            List<Progress.GraderRow> graders,
            long gradersMissing,
            List<String> problems,
            int gradersPerScan,
            boolean suggestions,
            boolean leastCertainFirst,
            long maxUploadBytes) {}

    record Agreement(LiveAgreement bScans, LiveAgreement volumes) {}

    record NewGrader(String name, Role role) {}

    record Name(String value) {}

    record NewRole(Role value) {}

    record Count(int value) {}

    record Flag(boolean value) {}

    private final Study study;
    private final People people;
    private final Uploads uploads;

    CoordinatorRoutes(Study study, People people, Uploads uploads) {
        this.study = study;
        this.people = people;
        this.uploads = uploads;
    }

    void addTo(RoutesConfig routes) {
        routes.get(API + "overview", http -> http.json(overview()));
        routes.get(API + "agreement", http -> {
            List<LiveAgreement> levels = study.agreement();
            http.json(new Agreement(levels.get(0), levels.get(1)));
        });
        routes.get(API + "disputes", http -> http.json(study.disputes.counts()));
        routes.put(API + "graders-per-scan", this::setGradersPerScan);
        routes.post(API + "export", http -> http.json(study.export.write()));
        routes.get(
                API + "export/{table}",
                http -> http.result(study.export.download(http.pathParam("table")))
                        .contentType("text/csv; charset=utf-8"));
        addGraderRoutes(routes);
        addScanRoutes(routes);
    }

    private void addGraderRoutes(RoutesConfig routes) {
        routes.post(API + "graders", http -> {
            NewGrader grader = http.bodyAsClass(NewGrader.class);
            people.add(grader.name(), grader.role());
        });
        routes.put(
                API + "graders/{grader}/name",
                http -> people.rename(grader(http), http.bodyAsClass(Name.class).value()));
        routes.put(
                API + "graders/{grader}/role",
                http -> people.setRole(
                        grader(http), http.bodyAsClass(NewRole.class).value()));
        routes.post(API + "graders/{grader}/link", http -> people.replaceLink(grader(http)));
        routes.delete(API + "graders/{grader}/link", http -> people.revokeLink(grader(http)));
    }

    private void addScanRoutes(RoutesConfig routes) {
        routes.get(
                API + "scans",
                http -> http.json(
                        study.scans.find(Parameters.text(http, "search"), Parameters.number(http, "page", 0))));
        routes.put(
                API + "scans/{scan}/patient",
                http -> study.scans.setPatient(
                        scan(http), http.bodyAsClass(Count.class).value()));
        routes.put(
                API + "scans/{scan}/excluded",
                http -> study.scans.setExcluded(
                        scan(http), http.bodyAsClass(Flag.class).value()));
        routes.post(API + "refresh", http -> study.catalog.refresh(Catalog.Listener.NONE));
    }

    private Overview overview() {
        return new Overview(
                study.progress.totals(),
                study.progress.graders(),
                study.progress.gradersMissing(),
                study.progress.problems(),
                study.settings.gradersPerScan(),
                study.adviser.suggests(),
                study.adviser.ranks(),
                uploads.maxBytes());
    }

    private void setGradersPerScan(Context http) {
        try {
            study.settings.gradersPerScan(http.bodyAsClass(Count.class).value());
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(e.getMessage() + ".");
        }
    }

    private static int grader(Context http) {
        return Parameters.number(http, "grader");
    }

    private static int scan(Context http) {
        return Parameters.number(http, "scan");
    }
}
