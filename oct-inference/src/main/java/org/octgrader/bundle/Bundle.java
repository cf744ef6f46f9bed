package org.octgrader.bundle;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.-]*");
    private static final int LARGEST_MANIFEST = 4 << 20;
    private static final String RESTORE = "Restore the bundle from its source";

    private final String source;
    private final BundleProvider files;
    private final ManifestJson contents;
    private final byte[] json;

    private Bundle(String source, BundleProvider files, byte[] json) {
        this.source = source;
        this.files = files;
        this.json = json;
        contents = ManifestJson.parse(json, source);
        for (String file : contents.digests().keySet()) {
            if (!PLAIN_NAME.matcher(file).matches()) {
                throw new MalformedInputException(source, "names a file outside the bundle: " + file, RESTORE);
            }
        }
        for (String graph : manifest().graphFiles()) {
            if (!contents.digests().containsKey(graph)) {
                throw new MalformedInputException(source, "states no SHA-256 for " + graph, RESTORE);
            }
        }
    }

    /**
     * Returns the models of the oct-models artifact.
     *
     * @throws MissingInputException if that artifact is absent
     */
    public static Bundle embedded() {
        String source = "the embedded bundle";
        BundleProvider files = ServiceLoader.load(BundleProvider.class, Bundle.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new MissingInputException(
                        source,
                        "is not on the class path or module path",
                        "Depend on org.octgrader:oct-models, or give a bundle of your own"));
        return new Bundle(source, files, read(source, files, ManifestJson.FILE, LARGEST_MANIFEST));
    }

    /**
     * Opens a folder or a zip, and checks every file's digest.
     *
     * @throws org.octgrader.errors.InputException if it is missing, damaged, or of a newer format
     */
    public static Bundle open(Path path) {
        String source = path.toString();
        if (!Files.exists(path)) {
            throw new MissingInputException(source, "does not exist", "Give a bundle's folder or zip");
        }
        BundleProvider files = BundleFiles.at(path);
        Bundle bundle = new Bundle(source, files, read(source, files, ManifestJson.FILE, LARGEST_MANIFEST));
        if (bundle.manifest().selfTest().isEmpty()) {
            throw new MalformedInputException(source, "has no self_test", "Complete it with 'oct bundle create'");
        }
        bundle.fileNames().forEach(bundle::file);
        return bundle;
    }

    /** Returns a bundle in memory. It takes ownership of the arrays; the caller must not change them. */
    public static Bundle of(Manifest manifest, Map<String, byte[]> files) {
        Map<String, String> digests = new TreeMap<>();
        files.forEach((name, content) -> digests.put(name, sha256(content)));
        return new Bundle(
                manifest.name(),
                BundleFiles.inMemory(Map.copyOf(files)),
                new ManifestJson(manifest, digests).toBytes());
    }

    /**
     * Reads a folder whose {@code bundle.json} was written by hand, with no digests or self-test yet. Each graph must hold
     * its own weights; {@code oct bundle create} also takes those that an exporter wrote beside it.
     *
     * @throws org.octgrader.errors.InputException if the manifest is wrong, or a graph is missing
     */
    public static Bundle draft(Path folder) {
        String source = folder.toString();
        BundleProvider files = BundleFiles.at(folder);
        Manifest manifest = ManifestJson.parse(read(source, files, ManifestJson.FILE, LARGEST_MANIFEST), source)
                .manifest();
        Map<String, byte[]> graphs = new TreeMap<>();
        manifest.graphFiles().stream()
                .filter(file -> PLAIN_NAME.matcher(file).matches())
                .forEach(file -> graphs.put(file, read(source, files, file, LARGEST_FILE)));
        return of(manifest.withStager(manifest.stager()), graphs);
    }

    /**
     * Refuses a place that {@link #write} would refuse, so that a caller can ask before hours of training.
     *
     * @throws UnsupportedInputException if something other than an empty folder is there, or nothing can be put there
     */
    public static void checkWritable(Path target) {
        boolean free = !Files.exists(target);
        if (Files.isDirectory(target)) {
            try (Stream<Path> entries = Files.list(target)) {
                free = entries.findAny().isEmpty();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        if (!free) {
            throw new UnsupportedInputException(
                    target.toString(), "already exists, and a bundle replaces nothing", "Name a new folder or zip");
        }
        Path folder = target.toAbsolutePath().getParent();
        while (folder != null && !Files.exists(folder)) {
            folder = folder.getParent();
        }
        if (folder != null && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
            throw new UnsupportedInputException(
                    target.toString(), "cannot be written", "Name a place that you may write to");
        }
    }

    /** Returns the path that it was opened from, or its name, for messages. */
    public String source() {
        return source;
    }

    /** Returns what the bundle says of its models. */
    public Manifest manifest() {
        return contents.manifest();
    }

    /** Returns the SHA-256 of {@code bundle.json}, which changes whenever anything in the bundle does. */
    public String digest() {
        return sha256(json);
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
        String expected = contents.digests().get(name);
        if (expected == null) {
            throw new MissingInputException(
                    source,
                    "has no file " + name,
                    "Ask for one of " + contents.digests().keySet());
        }
        byte[] content = read(source, files, name, LARGEST_FILE);
        if (!sha256(content).equalsIgnoreCase(expected)) {
            throw new MalformedInputException(source, name + " does not match its SHA-256 digest", RESTORE);
        }
        return content;
    }

    /** Returns a bundle with another manifest and with files added or replaced. Graphs no longer named are left out. */
    public Bundle with(Manifest manifest, Map<String, byte[]> changed) {
        Map<String, String> digests = new TreeMap<>(contents.digests());
        changed.forEach((name, content) -> digests.put(name, sha256(content)));
        digests.keySet()
                .removeIf(name -> manifest().graphFiles().contains(name)
                        && !manifest.graphFiles().contains(name));
        Map<String, byte[]> added = Map.copyOf(changed);
        BundleProvider memory = BundleFiles.inMemory(added);
        return new Bundle(
                source,
                name -> (added.containsKey(name) ? memory : files).open(name),
                new ManifestJson(manifest, digests).toBytes());
    }

    /** Writes the bundle to a new folder, or to a new zip where the name ends in {@code .zip}. */
    public void write(Path target) {
        if (manifest().selfTest().isEmpty()) {
            throw new IllegalStateException("A draft cannot be written; record its self-test with SelfTest.record");
        }
        checkWritable(target);
        Map<String, byte[]> all = new TreeMap<>(Map.of(ManifestJson.FILE, json));
        fileNames().forEach(name -> all.put(name, file(name)));
        try {
            BundleFiles.write(all, target);
        } catch (IOException e) {
            throw new UncheckedIOException(target + ": the bundle cannot be written: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "Bundle[" + manifest().name() + ", " + digest().substring(0, 12) + "]";
    }

    private static byte[] read(String source, BundleProvider files, String name, int limit) {
        try (InputStream stream = files.open(name)) {
            byte[] content = stream.readNBytes(limit);
            if (stream.read() >= 0) {
                throw new UnsupportedInputException(
                        source,
                        name + " is larger than " + (limit >> 20) + " MiB",
                        "Give each member a file of its own");
            }
            return content;
        } catch (NoSuchFileException e) {
            throw new MalformedInputException(source, "has no " + name, "Give a whole bundle's folder or zip", e);
        } catch (IOException e) {
            throw new MalformedInputException(
                    source, "is not a readable bundle folder or zip (" + e.getMessage() + ")", RESTORE, e);
        }
    }

    private static String sha256(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
