package org.octgrader.annotate;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.GoneResponse;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.octgrader.quality.BScanFinder;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;

/** What a grader's page can ask. No answer holds a file name, or anything of another grader. */
final class GraderRoutes {
    private static final String GRADER = "grader";

    record Welcome(String name, Protocol bScan, Protocol volume) {}

    record Queue(List<Task> tasks, Map<Integer, Suggestion> suggestions, boolean assisted, long graded) {}

    record Grade(Set<String> labels, long milliseconds) {}

    private final Study study;
    private final People people;
    // A task is in three answers before it is graded.
    private final Cache<Integer, Optional<Suggestion>> suggested =
            Caffeine.newBuilder().maximumSize(10_000).build();

    GraderRoutes(Study study, People people) {
        this.study = study;
        this.people = people;
    }

    void addTo(RoutesConfig routes) {
        routes.before(
                "/api/grader/*",
                http -> http.attribute(
                        GRADER, people.grader(WebServer.token(http)).orElseThrow(WebServer::notSignedIn)));
        routes.get(
                "/api/grader/welcome",
                http -> http.json(new Welcome(grader(http).name(), Protocol.B_SCAN, Protocol.VOLUME)));
        routes.post("/api/grader/tasks", http -> http.json(queue(grader(http).id())));
        routes.get("/api/grader/scans/{scan}/{bscan}", this::pixels);
        routes.put("/api/grader/grades/{item}", http -> {
            Grade grade = http.bodyAsClass(Grade.class);
            study.grades.save(grader(http).id(), WebServer.number(http, "item"), grade.labels(), grade.milliseconds());
            http.status(HttpStatus.NO_CONTENT);
        });
        routes.post("/api/grader/undo", http -> {
            study.grades.undo(grader(http).id());
            http.json(queue(grader(http).id()));
        });
    }

    private Queue queue(int grader) {
        List<Task> tasks = study.assignments.next(grader);
        Map<Integer, Suggestion> suggestions = new HashMap<>();
        for (Task task : tasks) {
            suggested
                    .get(task.item(), item -> study.suggestion(task))
                    .ifPresent(suggestion -> suggestions.put(task.item(), suggestion));
        }
        return new Queue(tasks, suggestions, study.assistance.isOn(), study.progress.gradedBy(grader));
    }

    // A byte a pixel, row by row: exactly what the model is given, with no colour management on the way.
    private void pixels(Context http) {
        int scan = WebServer.number(http, "scan");
        int index = WebServer.number(http, "bscan");
        if (!study.assignments.maySee(grader(http).id(), scan)) {
            throw new ForbiddenResponse("That scan was not given to you.");
        }
        OctVolume volume = study.pixels.of(scan).orElseThrow(() -> new GoneResponse("The scan has been withdrawn."));
        List<BScan> bScans = volume.bScans();
        if (index < 0 || index >= bScans.size()) {
            throw new NotFoundResponse("The scan has no such B-scan.");
        }
        // A viewer's export may have the patient's name printed on it.
        OctVolume shown =
                BScanFinder.isolate(volume.toBuilder(List.of(bScans.get(index))).build());
        http.contentType(ContentType.APPLICATION_OCTET_STREAM)
                .result(shown.bScans().get(0).image().toArray());
    }

    private static People.Grader grader(Context http) {
        return Objects.requireNonNull(http.attribute(GRADER));
    }
}
