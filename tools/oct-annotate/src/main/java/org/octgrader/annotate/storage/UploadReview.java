package org.octgrader.annotate.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.octgrader.annotate.storage.ScanFinder.Source;

/** Works out what an upload would add under each way of reading it, before anything is added. For one thread. */
public final class UploadReview {
    /** What is new in an upload; {@code copies} counts the scans that the folder, or the upload, holds already. */
    public record Contents(int volumes, int bScansInVolumes, int loneBScans, int patients, int copies) {}

    /** One way to read the upload, and the sources that cannot be read that way. */
    public record Option(UploadLayout layout, Contents contents, List<String> problems) {}

    /** {@code leftOut} says why files were dropped from the upload. No two options would add the same. */
    public record Result(List<Option> options, List<String> leftOut) {}

    private final Workspace workspace;
    private final Database database;
    private final Path draft;
    private final Map<Source, Reading> decoded = new HashMap<>();

    UploadReview(Workspace workspace, Database database, Path draft) {
        this.workspace = workspace;
        this.database = database;
        this.draft = draft;
    }

    Result run() throws IOException {
        List<String> leftOut = dropUnreadableFiles();
        Map<Contents, Option> options = new LinkedHashMap<>();
        for (boolean apart : List.of(false, true)) {
            List<Reading> readings = read(apart);
            List<String> problems = readings.stream()
                    .map(Reading::problem)
                    .filter(Objects::nonNull)
                    .toList();
            for (int patientDepth : List.of(0, isOneFolder() ? 2 : 1)) {
                Contents contents = count(readings, patientDepth);
                options.putIfAbsent(contents, new Option(new UploadLayout(apart, patientDepth), contents, problems));
            }
        }
        return new Result(List.copyOf(options.values()), leftOut);
    }

    // A damaged picture of a volume stays, since the volume would otherwise seem whole without it.
    private List<String> dropUnreadableFiles() throws IOException {
        List<String> reasons = new ArrayList<>();
        for (Reading reading : read(false)) {
            Path path = reading.source().path();
            if (reading.series().isEmpty() && reading.problem() != null && Files.isRegularFile(path)) {
                Files.delete(path);
                reasons.add(reading.problem());
            }
        }
        return reasons;
    }

    private List<Reading> read(boolean apart) throws IOException {
        return ScanFinder.find(workspace.root(), draft, folder -> apart).stream()
                .map(source -> decoded.computeIfAbsent(source, unread -> Reading.of(unread, workspace)))
                .toList();
    }

    private boolean isOneFolder() throws IOException {
        try (Stream<Path> entries = Files.list(draft)) {
            List<Path> top = entries.limit(2).toList();
            return top.size() == 1 && Files.isDirectory(top.get(0));
        }
    }

    private Contents count(List<Reading> readings, int patientDepth) {
        Set<String> digests = new HashSet<>();
        Set<PatientKey> patients = new HashSet<>();
        List<Integer> sizes = new ArrayList<>();
        int copies = 0;
        for (Reading reading : readings) {
            for (Reading.Series series : reading.series()) {
                if (digests.add(series.digest()) && !isInFolder(series)) {
                    sizes.add(series.bScans());
                    patients.add(series.patient()
                            .orElseGet(() ->
                                    PatientKey.ofFolder(reading.source().path(), draft, patientDepth, workspace)));
                } else {
                    copies++;
                }
            }
        }
        int lone = (int) sizes.stream().filter(size -> size == 1).count();
        int bScans = sizes.stream().mapToInt(size -> size).sum();
        return new Contents(sizes.size() - lone, bScans - lone, lone, patients.size(), copies);
    }

    private boolean isInFolder(Reading.Series series) {
        return database.number(
                        "SELECT count(*) FROM volume JOIN series ON volume = id WHERE digest = ?", series.digest())
                > 0;
    }
}
