package org.octgrader.annotate.web;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.json.JavalinJackson;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.JdbiException;
import org.octgrader.annotate.storage.Refusal;
import org.octgrader.annotate.storage.Uploads;
import org.octgrader.annotate.study.People;
import org.octgrader.annotate.study.Study;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP side. The pages are empty shells that anyone may load; all data passes {@link Access}. */
public final class WebServer {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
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

    public static Javalin create(Study study, People people, Uploads uploads) {
        return Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.jsonMapper(new JavalinJackson(
                    new ObjectMapper()
                            .enable(
                                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                            .setDefaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL)),
                    false));
            config.staticFiles.add(files -> {
                files.directory = "/org/octgrader/annotate/web";
                files.headers = HEADERS;
            });
            config.routes.before(http -> HEADERS.forEach(http::header));
            Access.guard(config.routes, people);
            new GraderRoutes(study).addTo(config.routes);
            new DisputeRoutes(study).addTo(config.routes);
            new PictureRoutes(study).addTo(config.routes);
            new Examples().addTo(config.routes);
            new CoordinatorRoutes(study, people, uploads).addTo(config.routes);
            new UploadRoutes(uploads).addTo(config.routes);
            config.routes.exception(
                    Refusal.class, (e, http) -> refuse(http, statusOf(e), String.valueOf(e.getMessage())));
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

    private static int statusOf(Refusal refusal) {
        return switch (refusal.kind()) {
            case INVALID -> 400;
            case NOT_ALLOWED -> 403;
            case MISSING -> 404;
            case OUT_OF_DATE -> 409;
            case WITHDRAWN -> 410;
            case TOO_LARGE -> 413;
        };
    }

    private static void refuse(Context http, int status, String message) {
        http.status(status).contentType("text/plain; charset=utf-8").result(message);
    }
}
