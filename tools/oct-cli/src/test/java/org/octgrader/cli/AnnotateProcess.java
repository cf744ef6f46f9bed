package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.octgrader.cli.studies.AnnotateCommand;
import org.octgrader.commands.Commands;

/** {@code oct annotate} in a process of its own, so that it can be killed. */
record AnnotateProcess(Process process, URI link) implements AutoCloseable {
    public static void main(String[] args) {
        System.exit(Commands.of(new AnnotateCommand()).execute(args));
    }

    static AnnotateProcess start(Path folder, int port, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                AnnotateProcess.class.getName(),
                folder.toString(),
                "--port",
                Integer.toString(port)));
        command.addAll(List.of(options));
        Path log = folder.resolveSibling("annotate.log");
        Process process =
                new ProcessBuilder(command).redirectError(log.toFile()).start();
        String link = process.inputReader(StandardCharsets.UTF_8).readLine();
        assertThat(link).as(Files.readString(log)).isNotNull();
        return new AnnotateProcess(process, URI.create(link));
    }

    /** Sends SIGKILL. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
