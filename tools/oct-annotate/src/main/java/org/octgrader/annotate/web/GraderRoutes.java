package org.octgrader.annotate.web;

import io.javalin.config.RoutesConfig;
import java.util.List;
import org.octgrader.annotate.study.People.Person;
import org.octgrader.annotate.study.Progress;
import org.octgrader.annotate.study.Protocols;
import org.octgrader.annotate.study.Role;
import org.octgrader.annotate.study.Study;
import org.octgrader.annotate.study.Submission;
import org.octgrader.annotate.study.Task;

/** What a grader's page can ask. No answer holds a file name, or anything of another grader. */
final class GraderRoutes {
    /** The protocols come with every queue, so that a page that outlives a restart asks what the study asks now. */
    record Queue(List<Task> tasks, Progress.Tally tally, Protocols protocols) {}

    record Welcome(String name, Role role, Protocols protocols) {}

    private final Study study;

    GraderRoutes(Study study) {
        this.study = study;
    }

    void addTo(RoutesConfig routes) {
        routes.get(Access.GRADER + "welcome", http -> {
            Person caller = Access.caller(http);
            http.json(new Welcome(caller.name(), caller.role(), study.protocols));
        });
        routes.post(Access.GRADER + "tasks", http -> http.json(queue(Access.grader(http))));
        routes.get(Access.GRADER + "remaining", http -> http.json(study.assignments.remaining(Access.grader(http))));
        routes.post(
                Access.GRADER + "tasks/{item}/suggestion",
                http -> http.json(study.suggest(Access.grader(http).id(), Parameters.number(http, "item"))));
        routes.put(Access.GRADER + "grades/{item}", http -> {
            Person grader = Access.grader(http);
            study.grades.save(grader.id(), Parameters.number(http, "item"), http.bodyAsClass(Submission.class));
            http.json(queue(grader));
        });
        routes.get(
                Access.GRADER + "grades/latest",
                http -> http.json(study.tasks.savedBefore(
                        Access.grader(http).id(), Parameters.number(http, "before", Integer.MAX_VALUE))));
    }

    private Queue queue(Person grader) {
        return new Queue(study.assignments.next(grader), study.progress.tally(grader.id()), study.protocols);
    }
}
