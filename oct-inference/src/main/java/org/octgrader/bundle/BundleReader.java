package org.octgrader.bundle;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;

/**
 * Reads the files of one bundle, within the limits on their size, and names the bundle in every error. Immutable.
 *
 * @param source the bundle's path or name
 * @param files where its files are kept
 */
record BundleReader(String source, BundleProvider files) {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.-]*");
    private static final int LARGEST_MANIFEST = 4 << 20;
    private static final String RESTORE = "Restore the bundle from its source";

    static BundleReader embedded() {
        String source = "the embedded bundle";
        BundleProvider files = ServiceLoader.load(BundleProvider.class, Bundle.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new MissingInputException(
                        source,
                        "is not on the class path or module path",
                        "Depend on org.octgrader:oct-models, or give a bundle of your own"));
        return new BundleReader(source, files);
    }

    static BundleReader at(Path path) {
        if (!Files.exists(path)) {
            throw new MissingInputException(path.toString(), "does not exist", "Give a bundle's folder or zip");
        }
        return new BundleReader(path.toString(), BundleFiles.at(path));
    }

    /** Returns a reader that finds these files first. */
    BundleReader with(Map<String, byte[]> changed) {
        Map<String, byte[]> added = Map.copyOf(changed);
        BundleProvider memory = BundleFiles.inMemory(added);
        return new BundleReader(source, name -> (added.containsKey(name) ? memory : files).open(name));
    }

    byte[] manifest() {
        return read(ManifestJson.FILE, LARGEST_MANIFEST);
    }

    /** Parses a finished manifest, which names only files of its own and has a digest for each graph. */
    ManifestJson parse(byte[] json) {
        ManifestJson contents = ManifestJson.parse(json, source);
        for (String file : contents.digests().keySet()) {
            if (!PLAIN_NAME.matcher(file).matches()) {
                throw new MalformedInputException(source, "names a file outside the bundle: " + file, RESTORE);
            }
        }
        for (String graph : contents.manifest().graphFiles()) {
            if (!contents.digests().containsKey(graph)) {
                throw new MalformedInputException(source, "states no SHA-256 for " + graph, RESTORE);
            }
        }
        return contents;
    }

    /** Reads the graphs that a draft names. One that lies outside the bundle is left for {@link #parse} to refuse. */
    Map<String, byte[]> graphsOf(Manifest draft) {
        return draft.graphFiles().stream()
                .filter(PLAIN_NAME.asMatchPredicate())
                .collect(Collectors.toMap(file -> file, file -> read(file, Bundle.LARGEST_FILE)));
    }

    byte[] verified(String name, String digest) {
        byte[] content = read(name, Bundle.LARGEST_FILE);
        if (!sha256(content).equalsIgnoreCase(digest)) {
            throw new MalformedInputException(source, name + " does not match its SHA-256 digest", RESTORE);
        }
        return content;
    }

    static String sha256(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    private byte[] read(String name, int limit) {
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
}
