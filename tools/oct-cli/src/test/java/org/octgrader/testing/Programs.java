package org.octgrader.testing;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs programs that others wrote. Where one is missing the calling test is skipped, or fails when CI=true. */
public final class Programs {
    private Programs() {}

    public static String find(String name) {
        Optional<Path> found = Stream.concat(
                        Stream.of(System.getenv("PATH").split(File.pathSeparator)), Stream.of("/usr/sbin"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        SharedFiles.skipUnless(found.isPresent(), "needs " + name + "; .ci/run installs it");
        return found.orElseThrow().toString();
    }

    /** Returns all that a program prints, whatever its status. */
    public static String output(String name, Object... arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(Stream.concat(
                                Stream.of(find(name)), Stream.of(arguments).map(String::valueOf))
                        .toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.waitFor();
        return output;
    }
}
