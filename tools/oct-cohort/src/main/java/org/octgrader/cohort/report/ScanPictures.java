package org.octgrader.cohort.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.octgrader.grading.BScanGrade;
import org.octgrader.io.OctImages;
import org.octgrader.io.report.Frames;
import org.octgrader.quality.BScanFinder;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;

/**
 * The B-scans that the pages show, as a folder of JPEG files for each scan. They stay from run to run, so that a scan is
 * read again only once. Not thread-safe.
 */
final class ScanPictures {
    static final String FOLDER = "octgrader-pictures";
    private static final String LIST = "frames.json";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path folder;
    private final Set<Path> used = new HashSet<>();

    ScanPictures(Path results) {
        folder = results.resolve(FOLDER);
    }

    /**
     * Returns a scan's {@link Frames}, with addresses that start from the folder of results, or none where its file can no
     * longer be read. Each also has the box of its {@code retina}, and what {@link SamePlace} needs.
     */
    ArrayNode frames(Grading grading, CohortSource.Original original) throws IOException {
        Path own = folder.resolve(original.version());
        if (!Files.exists(own.resolve(LIST))) {
            Optional<OctVolume> volume = original.volume()
                    .get()
                    .filter(read -> read.bScans().size()
                            == grading.biomarkers().bScans().size());
            if (volume.isEmpty()) {
                return JSON.createArrayNode();
            }
            write(volume.get(), grading, Files.createDirectories(own));
        }
        used.add(own);
        return (ArrayNode) JSON.readTree(Files.readAllBytes(own.resolve(LIST)));
    }

    /** Deletes the pictures that this run's pages do not show. */
    void deleteUnused() throws IOException {
        if (Files.exists(folder)) {
            try (DirectoryStream<Path> unused = Files.newDirectoryStream(folder, scan -> !used.contains(scan))) {
                for (Path scan : unused) {
                    PathUtils.delete(scan);
                }
            }
        }
    }

    static boolean hasPicture(JsonNode frame) {
        return frame.has("src");
    }

    private static void write(OctVolume volume, Grading grading, Path own) throws IOException {
        ArrayNode frames = JSON.createArrayNode();
        List<BScanGrade> grades = grading.biomarkers().bScans();
        for (int index = 0; index < grades.size(); index++) {
            // A picture that was refused may be any screenshot, with no retina to keep it to.
            ObjectNode frame = grades.get(index).isGradable()
                    ? write(volume, index, grading, own.resolve(index + ".jpg"))
                    : JSON.createObjectNode().put("missing", "Not shown, in case it holds a name.");
            SamePlace.describe(frame, volume, index);
            frames.add(frame);
        }
        // The list comes last and whole, so that a killed run leaves no folder that looks complete.
        Path draft = Files.write(own.resolve(LIST + ".part"), JSON.writeValueAsBytes(frames));
        Files.move(draft, own.resolve(LIST), StandardCopyOption.ATOMIC_MOVE);
    }

    private static ObjectNode write(OctVolume volume, int index, Grading grading, Path file) throws IOException {
        BScan scan = volume.bScans().get(index);
        Region graded = grading.region().orElse(Region.of(scan.image()));
        // A scan with no stated pattern came as plain pictures, which may have writing close to the retina.
        BScan shown = volume.pattern().isEmpty() ? BScanFinder.isolate(scan, graded) : scan;
        RetinaPicture picture = RetinaPicture.of(shown.image(), graded);
        Files.write(file, OctImages.toJpeg(picture.image()));
        Path scanFolder = file.getName(file.getNameCount() - 2);
        ObjectNode frame = Frames.of(scan, FOLDER + "/" + scanFolder + "/" + file.getFileName());
        frame.set("box", Frames.box(graded));
        frame.set("retina", Frames.box(picture.retina()));
        return frame;
    }
}
