package org.octgrader.annotate;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;
import org.octgrader.annotate.ScanFinder.Source;
import org.octgrader.errors.InputException;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.SeriesInfo;
import org.octgrader.scan.Spacing;

/** Keeps the database's list of volumes in step with the folder. It never removes a volume or a grade. Thread-safe. */
final class Catalog {
    private static final int SMALL_FILE_BYTES = 1 << 20;

    private final Workspace workspace;
    private final Database database;
    private final Settings settings;
    private final Runnable changed;

    Catalog(Workspace workspace, Database database, Settings settings, Runnable changed) {
        this.workspace = workspace;
        this.database = database;
        this.settings = settings;
        this.changed = changed;
    }

    /** Reads what is new, changed or was unreadable, and withdraws what has gone. */
    synchronized void refresh(AnnotationServer.ReadingListener listener) throws IOException {
        List<Source> sources = ScanFinder.find(workspace.root(), workspace.root(), settings.picturesApart());
        Map<String, String> stale = new HashMap<>();
        database.list((row, context) -> Map.entry(row.getString(1), row.getString(2)), "SELECT path, stamp FROM source")
                .forEach(known -> stale.put(known.getKey(), known.getValue()));
        List<Source> unread = new ArrayList<>();
        for (Source source : sources) {
            if (source.stamp().isEmpty() || !stale.remove(workspace.relative(source.path()), source.stamp())) {
                unread.add(source);
            }
        }
        database.run(sql -> stale.keySet().forEach(path -> sql.execute("DELETE FROM source WHERE path = ?", path)));
        read(unread, listener);
    }

    /** Reads a new folder, without walking the rest. */
    synchronized void add(Path folder) throws IOException {
        read(ScanFinder.find(workspace.root(), folder, settings.picturesApart()), (done, all) -> {});
    }

    private record Series(int number, String digest, SeriesFacts facts, PatientKey patient, String warnings) {}

    private record SeriesFacts(
            int bScans,
            int width,
            int height,
            Spacing spacing,
            @Nullable String eye) {}

    private record Reading(
            Source source, List<Series> series, @Nullable String problem) {}

    private void read(List<Source> sources, AnnotationServer.ReadingListener listener) {
        // In batches, as a commit takes longer than reading a picture.
        int batch = 64;
        for (int start = 0; start < sources.size(); start += batch) {
            List<Source> some = sources.subList(start, Math.min(sources.size(), start + batch));
            // A volume is decoded on every core already, and several at once might not fit the heap.
            Map<Source, Reading> bySource = some.parallelStream()
                    .filter(Catalog::isSmallFile)
                    .collect(Collectors.toMap(source -> source, this::read, (one, same) -> one, HashMap::new));
            List<Reading> readings = new ArrayList<>();
            for (Source source : some) {
                readings.add(bySource.computeIfAbsent(source, this::read));
                listener.read(start + readings.size(), sources.size());
            }
            database.run(sql -> readings.forEach(reading -> store(sql, reading)));
        }
        changed.run();
    }

    private static boolean isSmallFile(Source source) {
        File file = source.path().toFile();
        return file.isFile() && file.length() < SMALL_FILE_BYTES;
    }

    // Only decoding tells how many B-scans are sound, and it keeps a damaged scan from ever reaching a grader.
    private Reading read(Source source) {
        List<Series> sound = new ArrayList<>();
        String problem = null;
        try {
            OctFile file = OctFiles.open(source.path());
            for (SeriesInfo info : file.series()) {
                try {
                    sound.add(summarise(file.read(info.series()), source.path()));
                } catch (InputException e) {
                    problem = workspace.describe(e);
                }
            }
        } catch (InputException e) {
            problem = workspace.describe(e);
        }
        return new Reading(source, sound, problem);
    }

    private Series summarise(OctVolume volume, Path source) {
        String eye = volume.laterality().map(Laterality::name).orElse(null);
        return new Series(
                volume.series(),
                Digests.of(volume),
                new SeriesFacts(volume.bScans().size(), volume.width(), volume.height(), volume.spacing(), eye),
                PatientKey.of(volume, source, workspace),
                String.join("; ", volume.warnings()));
    }

    private void store(Handle sql, Reading reading) {
        String path = workspace.relative(reading.source().path());
        String stamp = reading.problem() == null ? reading.source().stamp() : "";
        sql.execute("REPLACE INTO source VALUES (?, ?, ?)", path, stamp, reading.problem());
        for (Series series : reading.series()) {
            sql.execute(
                    "INSERT INTO series VALUES (?, ?, ?, ?)",
                    path,
                    series.number(),
                    volumeOf(sql, series),
                    series.warnings());
        }
    }

    private static int volumeOf(Handle sql, Series series) {
        PatientKey key = series.patient();
        int patient = sql.select("""
                        SELECT coalesce((SELECT patient FROM volume WHERE patient_key = ? AND patient_from != 'coordinator'),
                          (SELECT max(patient) + 1 FROM volume), 1)""", key.digest()).mapTo(int.class).one();
        Optional<Integer> known = sql.select("SELECT id FROM volume WHERE digest = ?", series.digest())
                .mapTo(int.class)
                .findOne();
        if (known.isPresent()) {
            // A scan that was moved takes the patient of its new folder; a second copy changes nothing.
            sql.execute("""
                    UPDATE volume SET patient = ?, patient_key = ?, patient_from = ?
                    WHERE id = ? AND patient_from != 'coordinator' AND NOT EXISTS (SELECT 1 FROM series WHERE volume = id)""", patient, key.digest(), key.origin(), known.get());
            return known.get();
        }
        SeriesFacts facts = series.facts();
        int volume = sql.select(
                        "INSERT INTO volume VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                        series.digest(),
                        facts.bScans(),
                        facts.width(),
                        facts.height(),
                        facts.spacing().aScan().millimetres(),
                        facts.spacing().depth().millimetres(),
                        facts.eye(),
                        patient,
                        key.digest(),
                        key.origin())
                .mapTo(int.class)
                .one();
        PreparedBatch items = sql.prepareBatch("INSERT INTO item (volume, position, whole) VALUES (?, ?, ?)");
        for (int position = 0; position < facts.bScans(); position++) {
            items.add(volume, position, false);
        }
        if (facts.bScans() > 1) {
            items.add(volume, facts.bScans(), true);
        }
        items.execute();
        return volume;
    }
}
