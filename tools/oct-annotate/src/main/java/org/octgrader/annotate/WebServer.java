package org.octgrader.annotate;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.Javalin;
import io.javalin.config.SizeUnit;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.UnauthorizedResponse;
import io.javalin.json.JavalinJackson;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The HTTP side. The pages are empty shells; all data needs the token of a link in the Authorization header. A browser
 * never adds that header by itself, as it would a cookie, so another site cannot act in a grader's name.
 */
final class WebServer {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
    private static final String BEARER = "Bearer ";
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "no-referrer",
            "Cache-Control",
            "no-store");

    private WebServer() {}

    static Javalin create(Study study, People people, Uploads uploads) {
        return Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.jetty.multipartConfig.cacheDirectory(uploads.incoming().toString());
            config.jetty.multipartConfig.maxTotalRequestSize(uploads.maxBytes(), SizeUnit.BYTES);
            config.jsonMapper(new JavalinJackson(
                    new ObjectMapper()
                            .enable(
                                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT),
                    false));
            config.staticFiles.add(files -> {
                files.directory = "/org/octgrader/annotate/web";
                files.headers = HEADERS;
            });
            config.routes.before(http -> HEADERS.forEach(http::header));
            new GraderRoutes(study, people).addTo(config.routes);
            new CoordinatorRoutes(study, people, uploads).addTo(config.routes);
            config.routes.exception(
                    HttpResponseException.class,
                    (e, http) -> refuse(http, e.getStatus(), String.valueOf(e.getMessage())));
            config.routes.exception(
                    JacksonException.class,
                    (e, http) -> refuse(http, 400, "The request is not the JSON that was expected."));
            config.routes.exception(JdbiException.class, (e, http) -> {
                LOG.error("The database failed", e);
                refuse(http, 500, "The server cannot use its database. Its disk may be full.");
            });
            config.routes.exception(Exception.class, (e, http) -> {
                // The message of a file system's error is a path, which may name a patient.
                LOG.error(
                        "{} {} failed: {} at {}",
                        http.method(),
                        http.path(),
                        e.getClass().getName(),
                        List.of(e.getStackTrace()));
                refuse(http, 500, "The server failed, perhaps for want of disk space or permission. Its log has more.");
            });
        });
    }

    static String token(Context http) {
        String header = http.header("Authorization");
        return header != null && header.startsWith(BEARER) ? header.substring(BEARER.length()) : "";
    }

    static HttpResponseException notSignedIn() {
        return new UnauthorizedResponse("This link is not valid, or has been replaced.");
    }

    static int number(Context http, String parameter) {
        try {
            return Integer.parseInt(http.pathParam(parameter));
        } catch (NumberFormatException e) {
            throw new BadRequestResponse("The " + parameter + " is not a number.");
        }
    }

    private static void refuse(Context http, int status, String message) {
        http.status(status).contentType("text/plain; charset=utf-8").result(message);
    }
}
