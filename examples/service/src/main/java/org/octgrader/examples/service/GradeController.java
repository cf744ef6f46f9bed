package org.octgrader.examples.service;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grader;
import org.octgrader.scan.OctVolume;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

/** Grades an uploaded scan. It knows only the {@link Grader} interface, so a test can give it a lambda. */
@RestController
class GradeController {
    private final Grader grader;

    GradeController(Grader grader) {
        this.grader = grader;
    }

    /** Spring's Jackson writes the result as the library's documented JSON. */
    @PostMapping("/grade")
    CompletableFuture<GradedScan> grade(@RequestParam MultipartFile scan, @RequestParam Optional<Integer> series) {
        // Some formats state their size only in the file's name.
        String name = Objects.requireNonNullElse(scan.getOriginalFilename(), "upload");
        return grader.readAndGrade(() -> read(scan, name, series)).thenApply(result -> new GradedScan(name, result));
    }

    private static OctVolume read(MultipartFile scan, String name, Optional<Integer> series) {
        try (InputStream content = scan.getInputStream()) {
            OctFile file = OctFiles.open(content, name);
            return series.map(file::read).orElseGet(file::read);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
