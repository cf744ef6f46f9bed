package org.octgrader.bundle;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;

/**
 * A set of models: a {@link Manifest} and the files that it vouches for by SHA-256. It holds no open file and no native
 * memory. Immutable and safe to share between threads.
 */
public final class Bundle {
    /** The name of the file that says how good the models are, in bundles that have one. */
    public static final String MODEL_CARD = "MODEL_CARD.md";

    /** The most bytes that one of its files may have. */
    public static final int LARGEST_FILE = 1 << 30;

    private final BundleReader reader;
    private final ManifestJson contents;
    private final byte[] json;

    private Bundle(BundleReader reader, byte[] json) {
        this.reader = reader;
        this.json = json;
        contents = reader.parse(json);
    }

    /**
     * Returns the models of the oct-models artifact.
     *
     * @throws MissingInputException if that artifact is absent
     */
    public static Bundle embedded() {
        BundleReader reader = BundleReader.embedded();
        return new Bundle(reader, reader.manifest());
    }

    /**
     * Opens a folder or a zip, and checks every file's digest.
     *
     * @throws org.octgrader.errors.InputException if it is missing, damaged, or of a newer format
     */
    public static Bundle open(Path path) {
        BundleReader reader = BundleReader.at(path);
        Bundle bundle = new Bundle(reader, reader.manifest());
        if (bundle.manifest().selfTest().isEmpty()) {
            throw new MalformedInputException(
                    reader.source(), "has no self_test", "Complete it with 'oct bundle create'");
        }
        bundle.fileNames().forEach(bundle::file);
        return bundle;
    }

    /** Returns a bundle in memory. It takes ownership of the arrays; the caller must not change them. */
    public static Bundle of(Manifest manifest, Map<String, byte[]> files) {
        BundleReader reader = new BundleReader(manifest.name(), BundleFiles.inMemory(Map.copyOf(files)));
        return new Bundle(reader, ManifestJson.of(manifest, files).toBytes());
    }

    /**
     * Reads a folder whose {@code bundle.json} was written by hand, with no digests or self-test yet. Each graph must hold
     * its own weights; {@code oct bundle create} also takes those that an exporter wrote beside it.
     *
     * @throws org.octgrader.errors.InputException if the manifest is wrong, or a graph is missing
     */
    public static Bundle draft(Path folder) {
        BundleReader reader = BundleReader.at(folder);
        Manifest manifest =
                ManifestJson.parse(reader.manifest(), reader.source()).manifest();
        // Any graph may have been swapped, so neither a self-test nor a check of the stager still holds.
        return of(manifest.withStager(manifest.stager()), reader.graphsOf(manifest));
    }

    /**
     * Refuses a place that {@link #write} would refuse, so that a caller can ask before hours of training.
     *
     * @throws UnsupportedInputException if something other than an empty folder is there, or nothing can be put there
     */
    public static void checkWritable(Path target) {
        BundleWriter.checkWritable(target);
    }

    /** Returns the path that it was opened from, or its name, for messages. */
    public String source() {
        return reader.source();
    }

    /** Returns what the bundle says of its models. */
    public Manifest manifest() {
        return contents.manifest();
    }

    /** Returns the SHA-256 of {@code bundle.json}, which changes whenever anything in the bundle does. */
    public String digest() {
        return BundleReader.sha256(json);
    }

    /** Returns the names of its files, apart from {@code bundle.json}. */
    public Set<String> fileNames() {
        return Set.copyOf(contents.digests().keySet());
    }

    /**
     * Reads one file into an array that the caller owns.
     *
     * @throws MalformedInputException if it is missing or its digest is wrong
     */
    public byte[] file(String name) {
        String digest = contents.digests().get(name);
        if (digest == null) {
            throw new MissingInputException(
                    source(),
                    "has no file " + name,
                    "Ask for one of " + contents.digests().keySet());
        }
        return reader.verified(name, digest);
    }

    /** Returns a bundle with another manifest and with files added or replaced. Graphs no longer named are left out. */
    public Bundle with(Manifest manifest, Map<String, byte[]> changed) {
        return new Bundle(reader.with(changed), contents.with(manifest, changed).toBytes());
    }

    /** Writes the bundle to a new folder, or to a new zip where the name ends in {@code .zip}. */
    public void write(Path target) {
        if (manifest().selfTest().isEmpty()) {
            throw new IllegalStateException("A draft cannot be written; record its self-test with SelfTest.record");
        }
        Map<String, byte[]> all = new TreeMap<>(Map.of(ManifestJson.FILE, json));
        fileNames().forEach(name -> all.put(name, file(name)));
        BundleWriter.write(all, target);
    }

    @Override
    public String toString() {
        return "Bundle[" + manifest().name() + ", " + digest().substring(0, 12) + "]";
    }
}
