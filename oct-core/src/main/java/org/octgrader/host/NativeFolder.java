package org.octgrader.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.octgrader.errors.LibraryUnavailableException;

/** A folder into which native libraries are unpacked from their jars. Hardened containers often forbid that. */
public enum NativeFolder {
    /** Used by ONNX Runtime and SQLite. */
    TEMPORARY("the temporary folder", "java.io.tmpdir"),
    /** Used by the JPEG 2000 decoder, OpenCV and LibTorch. */
    JAVACPP("JavaCPP's cache folder", "org.bytedeco.javacpp.cachedir");

    private final String title;
    private final String setting;

    NativeFolder(String title, String setting) {
        this.title = title;
        this.setting = setting;
    }

    /** Tries the folder with an empty file, and returns why no library can load from it, with the cure. */
    public Optional<String> fault() {
        List<Path> candidates = candidates();
        for (Path folder : candidates) {
            try {
                // JavaCPP makes its folder, and nothing makes the temporary one.
                boolean runs = allowsPrograms(this == JAVACPP ? Files.createDirectories(folder) : folder);
                return runs ? Optional.empty() : Optional.of(describe(folder, "is mounted noexec"));
            } catch (IOException e) {
                // JavaCPP too goes on to its next choice.
            }
        }
        return Optional.of(describe(candidates.get(0), "is missing or cannot be written"));
    }

    /**
     * Returns the error for a library that did not load from this folder.
     *
     * @param dependency what brings the library, as a build file names it
     */
    public LibraryUnavailableException explain(String library, String dependency, Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String reason = root instanceof ClassNotFoundException
                ? "it is not on the class path or module path. Add the dependency " + dependency + "."
                : fault().orElse(root + ". Check that " + dependency + " has natives for "
                        + System.getProperty("os.name") + " on " + System.getProperty("os.arch") + ".");
        return new LibraryUnavailableException(library, reason, failure);
    }

    private List<Path> candidates() {
        String temporary = System.getProperty(TEMPORARY.setting);
        return this == TEMPORARY
                ? List.of(Path.of(temporary))
                : Stream.of(
                                System.getProperty(setting),
                                System.getProperty("user.home") + "/.javacpp/cache",
                                temporary + "/.javacpp-" + System.getProperty("user.name") + "/cache")
                        .filter(Objects::nonNull)
                        .map(Path::of)
                        .toList();
    }

    /** On a noexec mount, the system calls no file executable, whatever its permissions say. */
    private static boolean allowsPrograms(Path folder) throws IOException {
        Path probe = Files.createTempFile(folder, "octgrader", null);
        try {
            return !probe.toFile().setExecutable(true) || Files.isExecutable(probe);
        } finally {
            Files.delete(probe);
        }
    }

    private String describe(Path folder, String problem) {
        return title + " " + folder + " " + problem + ". Start Java with -D" + setting
                + "=FOLDER, naming one that can be written and allows programs to run.";
    }
}
