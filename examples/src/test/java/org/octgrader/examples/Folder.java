package org.octgrader.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A folder in which a user types commands. */
record Folder(Path path) {
    record Output(String out, String err) {}

    Path resolve(String name) {
        return path.resolve(name);
    }

    List<String> list(String name) throws IOException {
        try (Stream<Path> files = Files.list(resolve(name))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    /** Runs a program that must succeed. Its arguments are split at spaces; the program's own path is not. */
    Output run(Object program, String arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments.split(" ", -1)));
        Path out = path.resolveSibling("out.txt");
        Path err = path.resolveSibling("err.txt");
        Process process = new ProcessBuilder(command)
                .directory(path.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(15, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        Output output = new Output(Files.readString(out), Files.readString(err));
        assertThat(process.exitValue()).as("%s: %s", command, output).isZero();
        return output;
    }

    Output maven(String arguments) throws Exception {
        return run("mvn", "--batch-mode --quiet " + arguments);
    }
}
