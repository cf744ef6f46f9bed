package org.octgrader.annotate.storage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.octgrader.annotate.storage.Reading.Series;
import org.octgrader.annotate.storage.ScanFinder.Source;

/** Keeps the database's list of volumes in step with the folder. It never removes a volume or a grade. Thread-safe. */
public final class Catalog {
    private static final int SMALL_FILE_BYTES = 1 << 20;

    /** Hears how many of the new and changed sources have been read. */
    @FunctionalInterface
    public interface Listener {
        Listener NONE = (done, all) -> {};

        void read(int done, int all);
    }

    private final Workspace workspace;
    private final Database database;
    private final Settings settings;
    private final Runnable changed;

    public Catalog(Workspace workspace, Database database, Settings settings, Runnable changed) {
        this.workspace = workspace;
        this.database = database;
        this.settings = settings;
        this.changed = changed;
    }

    /** Reads what is new, changed or was unreadable, and withdraws what has gone. */
    public synchronized void refresh(Listener listener) throws IOException {
        List<Source> sources = ScanFinder.find(workspace.root(), workspace.root(), picturesApart());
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
        read(ScanFinder.find(workspace.root(), folder, picturesApart()), Listener.NONE);
    }

    private Predicate<Path> picturesApart() {
        boolean elsewhere = settings.picturesApart();
        return folder -> workspace
                .uploadOf(folder)
                .flatMap(UploadLayout::of)
                .map(UploadLayout::picturesApart)
                .orElse(elsewhere);
    }

    private void read(List<Source> sources, Listener listener) {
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

    private Reading read(Source source) {
        return Reading.of(source, workspace);
    }

    private void store(Handle sql, Reading reading) {
        String path = workspace.relative(reading.source().path());
        String stamp = reading.problem() == null ? reading.source().stamp() : "";
        String name = workspace.nameOf(reading.source().path(), reading.source().files());
        sql.execute("REPLACE INTO source VALUES (?, ?, ?, ?)", path, stamp, reading.problem(), name);
        for (Series series : reading.series()) {
            PatientKey key = series.patient()
                    .orElseGet(() -> PatientKey.assumed(reading.source().path(), workspace));
            sql.execute(
                    "INSERT INTO series VALUES (?, ?, ?, ?)",
                    path,
                    series.number(),
                    volumeOf(sql, series, key),
                    series.warnings());
        }
    }

    private static int volumeOf(Handle sql, Series series, PatientKey key) {
        // A new visit joins its patient's other scans. Where the coordinator has renumbered them all, it follows them.
        int patient = sql.select("""
                        SELECT coalesce(
                          (SELECT patient FROM volume WHERE patient_key = ? ORDER BY patient_from = 'coordinator', id DESC),
                          (SELECT max(patient) + 1 FROM volume), 1)""", key.digest()).mapTo(int.class).one();
        Optional<Integer> known = sql.select("SELECT id FROM volume WHERE digest = ?", series.digest())
                .mapTo(int.class)
                .findOne();
        if (known.isPresent()) {
            // A scan that was moved takes the patient of its new folder, unless the coordinator has set one.
            // A second copy changes nothing.
            sql.execute("""
                    UPDATE volume SET patient_key = ?, patient = iif(patient_from = 'coordinator', patient, ?),
                      patient_from = iif(patient_from = 'coordinator', patient_from, ?)
                    WHERE id = ? AND NOT EXISTS (SELECT 1 FROM series WHERE volume = id)""", key.digest(), patient, key.origin(), known.get());
            return known.get();
        }
        int volume = sql.select(
                        """
                        INSERT INTO volume (digest, bscans, width, height, ascan_mm, depth_mm, eye, patient, patient_key, patient_from)
                        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                        series.digest(),
                        series.bScans(),
                        series.width(),
                        series.height(),
                        series.spacing().aScan().millimetres(),
                        series.spacing().depth().millimetres(),
                        series.eye(),
                        patient,
                        key.digest(),
                        key.origin())
                .mapTo(int.class)
                .one();
        PreparedBatch items = sql.prepareBatch("INSERT INTO item (volume, position, whole) VALUES (?, ?, ?)");
        for (int position = 0; position < series.bScans(); position++) {
            items.add(volume, position, false);
        }
        if (series.bScans() > 1) {
            items.add(volume, series.bScans(), true);
        }
        items.execute();
        return volume;
    }
}
