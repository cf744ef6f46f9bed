package org.octgrader.annotate.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import org.octgrader.annotate.storage.UploadLayout;
import org.octgrader.annotate.storage.Uploads;

/** The steps of an upload: begin, send each file as the body of a request, review, and then add or discard. */
final class UploadRoutes {
    private static final String API = Access.COORDINATOR + "uploads";
    private static final String UPLOAD = "upload";

    record Begun(String upload) {}

    private final Uploads uploads;

    UploadRoutes(Uploads uploads) {
        this.uploads = uploads;
    }

    void addTo(RoutesConfig routes) {
        routes.post(API, http -> http.json(new Begun(uploads.begin())));
        routes.put(API + "/{upload}/file", this::receive);
        routes.post(API + "/{upload}/review", http -> http.json(uploads.review(http.pathParam(UPLOAD))));
        routes.post(
                API + "/{upload}/add",
                http -> uploads.add(http.pathParam(UPLOAD), http.bodyAsClass(UploadLayout.class)));
        routes.delete(API + "/{upload}", http -> uploads.discard(http.pathParam(UPLOAD)));
    }

    private void receive(Context http) throws IOException {
        long length = http.req().getContentLengthLong();
        if (length < 0) {
            throw new HttpResponseException(HttpStatus.LENGTH_REQUIRED.getCode(), "An upload must state its length.");
        }
        uploads.receive(http.pathParam(UPLOAD), Parameters.text(http, "path"), length, http.bodyInputStream());
    }
}
