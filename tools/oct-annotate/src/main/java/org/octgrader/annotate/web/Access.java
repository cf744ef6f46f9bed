package org.octgrader.annotate.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.UnauthorizedResponse;
import java.util.Objects;
import org.octgrader.annotate.storage.Refusal;
import org.octgrader.annotate.study.People;
import org.octgrader.annotate.study.People.Person;
import org.octgrader.annotate.study.Role;

/**
 * Who may call what. Every call needs the token of a link in the Authorization header. A browser never adds that header
 * by itself, as it would a cookie, so another site cannot act in a grader's name.
 */
final class Access {
    /** The routes for anyone with a link. Each then checks the caller's role. */
    static final String GRADER = "/api/grader/";

    static final String COORDINATOR = "/api/coordinator/";

    private static final String BEARER = "Bearer ";
    private static final String CALLER = "caller";

    private Access() {}

    static void guard(RoutesConfig routes, People people) {
        routes.before(
                GRADER + "*",
                http -> http.attribute(CALLER, people.withToken(token(http)).orElseThrow(Access::notSignedIn)));
        routes.before(COORDINATOR + "*", http -> {
            if (!people.isCoordinator(token(http))) {
                throw notSignedIn();
            }
        });
    }

    static Person caller(Context http) {
        return Objects.requireNonNull(http.attribute(CALLER));
    }

    /** Returns the caller, who must be one who grades without seeing the others' answers. */
    static Person grader(Context http) {
        return require(http, caller(http).role() != Role.SENIOR);
    }

    static Person adjudicator(Context http) {
        return require(http, caller(http).role() == Role.SENIOR);
    }

    private static Person require(Context http, boolean allowed) {
        if (!allowed) {
            throw new Refusal(
                    Refusal.Kind.NOT_ALLOWED,
                    "That is not your part in this study. If it has changed, load the page again.");
        }
        return caller(http);
    }

    private static String token(Context http) {
        String header = http.header("Authorization");
        return header != null && header.startsWith(BEARER) ? header.substring(BEARER.length()) : "";
    }

    private static UnauthorizedResponse notSignedIn() {
        return new UnauthorizedResponse("This link is not valid, or has been replaced.");
    }
}
