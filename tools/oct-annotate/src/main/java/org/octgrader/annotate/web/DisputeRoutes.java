package org.octgrader.annotate.web;

import io.javalin.config.RoutesConfig;
import org.octgrader.annotate.study.Study;
import org.octgrader.annotate.study.Submission;

/** What the page of an adjudicator can ask: a senior grader, or the coordinator. No answer holds a file name. */
final class DisputeRoutes {
    private static final String API = Access.GRADER + "disputes";

    private final Study study;

    DisputeRoutes(Study study) {
        this.study = study;
    }

    void addTo(RoutesConfig routes) {
        routes.get(API, http -> {
            Access.adjudicator(http);
            http.json(study.disputes.all());
        });
        routes.get(API + "/{item}", http -> {
            Access.adjudicator(http);
            http.json(study.disputes.get(Parameters.number(http, "item")));
        });
        routes.put(
                API + "/{item}",
                http -> study.disputes.settle(
                        Access.adjudicator(http).graderId(),
                        Parameters.number(http, "item"),
                        http.bodyAsClass(Submission.class)));
    }
}
