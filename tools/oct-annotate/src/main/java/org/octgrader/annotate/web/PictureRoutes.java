package org.octgrader.annotate.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import org.octgrader.annotate.storage.Refusal;
import org.octgrader.annotate.study.People.Person;
import org.octgrader.annotate.study.Role;
import org.octgrader.annotate.study.Study;
import org.octgrader.io.OctImages;

/** The pictures of the scans: B-scans to grade, and thumbnails for the coordinator's list. */
final class PictureRoutes {
    private static final int THUMBNAIL_BYTES_KEPT = 64 << 20;

    private final Study study;
    // Making one decodes the whole volume.
    private final Cache<Integer, byte[]> thumbnails = Caffeine.newBuilder()
            .maximumWeight(THUMBNAIL_BYTES_KEPT)
            .weigher((Integer scan, byte[] jpeg) -> jpeg.length)
            .build();

    PictureRoutes(Study study) {
        this.study = study;
    }

    void addTo(RoutesConfig routes) {
        routes.get(Access.GRADER + "scans/{scan}/{bscan}", this::bScan);
        routes.get(
                Access.COORDINATOR + "scans/{scan}/thumbnail",
                http -> http.contentType(ContentType.IMAGE_JPEG)
                        .result(thumbnails.get(Parameters.number(http, "scan"), this::thumbnail)));
    }

    // A byte a pixel, row by row: exactly what the model is given, with no colour management on the way.
    private void bScan(Context http) {
        int scan = Parameters.number(http, "scan");
        Person caller = Access.caller(http);
        if (caller.role() != Role.SENIOR && !study.tasks.maySee(caller.id(), scan)) {
            throw new Refusal(Refusal.Kind.NOT_ALLOWED, "That scan was not given to you.");
        }
        if (!study.scans.isInStudy(scan)) {
            throw new Refusal(Refusal.Kind.WITHDRAWN, "The scan has left the study.");
        }
        http.contentType(ContentType.APPLICATION_OCTET_STREAM)
                .result(study.pixels
                        .bScan(scan, Parameters.number(http, "bscan"))
                        .image()
                        .toArray());
    }

    private byte[] thumbnail(int scan) {
        return OctImages.toJpeg(
                study.pixels.bScan(scan, study.scans.middleBScan(scan)).image());
    }
}
