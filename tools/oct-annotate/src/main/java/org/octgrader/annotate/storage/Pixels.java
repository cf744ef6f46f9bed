package org.octgrader.annotate.storage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.io.OctFiles;
import org.octgrader.quality.BScanFinder;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;

/** Decodes volumes on demand, and keeps those in use. Thread-safe. */
public final class Pixels {
    private record Location(String path, int series, String digest) {}

    private final Workspace workspace;
    private final Database database;
    private final Cache<Integer, OctVolume> decoded = Caffeine.newBuilder()
            .maximumWeight(Math.min(Runtime.getRuntime().maxMemory() / 3, 2L << 30) >> 10)
            .weigher((Integer id, OctVolume volume) ->
                    volume.bScans().size() * (volume.width() * volume.height() / 1024 + 1))
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();

    public Pixels(Workspace workspace, Database database) {
        this.workspace = workspace;
        this.database = database;
    }

    /** Returns nothing where the file has gone or changed, and withdraws it until the folder is read again. */
    public Optional<OctVolume> of(int volume) {
        return Optional.ofNullable(decoded.get(volume, this::decode));
    }

    /** Returns one B-scan, counted from 0, or refuses. */
    public BScan bScan(int volume, int index) {
        List<BScan> bScans = of(volume)
                .orElseThrow(() -> new Refusal(Refusal.Kind.WITHDRAWN, "The scan has left the folder, or has changed."))
                .bScans();
        if (index < 0 || index >= bScans.size()) {
            throw new Refusal(Refusal.Kind.MISSING, "The scan has no such B-scan.");
        }
        return bScans.get(index);
    }

    private @Nullable OctVolume decode(int volume) {
        List<Location> copies = database.list(
                (row, context) -> new Location(row.getString(1), row.getInt(2), row.getString(3)),
                "SELECT path, number, digest FROM series JOIN volume ON id = volume WHERE id = ?",
                volume);
        for (Location copy : copies) {
            try {
                // A screenshot's caption may name the patient, so all but the B-scan is blacked out.
                return BScanFinder.isolate(read(workspace.root().resolve(copy.path()), copy.series(), copy.digest()));
            } catch (InputException e) {
                database.run(sql -> {
                    sql.execute("DELETE FROM series WHERE path = ? AND number = ?", copy.path(), copy.series());
                    sql.execute(
                            "UPDATE source SET stamp = '', problem = ? WHERE path = ?",
                            workspace.describe(e),
                            copy.path());
                });
            }
        }
        return null;
    }

    /** Reads a series, and refuses it unless it has the very pixels that are being graded. */
    static OctVolume read(Path source, int series, String digest) {
        OctVolume volume = OctFiles.read(source, series);
        if (!Digests.of(volume).equals(digest)) {
            throw new MalformedInputException(
                    source.toString(), "has changed since it was first read", "Read the folder again");
        }
        return volume;
    }
}
