package org.octgrader.cli.studies;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.commands.Commands;

@Timeout(60)
class AnnotateCommandTest {
    @TempDir
    Path folder;

    private static String refusal(String... args) {
        StringWriter err = new StringWriter();
        assertThat(Commands.of(new AnnotateCommand())
                        .setErr(new PrintWriter(err, true))
                        .execute(args))
                .isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1);
        return err.toString();
    }

    @Test
    void badUsageIsOneLineAndLeavesTheFolderAlone() {
        assertThat(refusal(folder.resolve("missing").toString())).contains("missing: is not a folder");
        assertThat(refusal(folder.toString(), "--graders-per-scan", "0")).contains("1 to 200 graders");
        assertThat(refusal(folder.toString(), "--label", "srf=Fluid")).contains("SRF is already a label");
        assertThat(refusal(folder.toString(), "--port", "70000")).contains("65535");
        assertThat(refusal(
                        folder.toString(),
                        "--suggest",
                        "--bundle",
                        folder.resolve("no-bundle").toString()))
                .contains("no-bundle");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"--each, true", "--no-each, false", "--new-link,"})
    void eachIsChangedOnlyWhenAsked(String option, Boolean expected) {
        AnnotateCommand command = new AnnotateCommand();
        Commands.of(command).parseArgs("scans", option);
        assertThat(command.each).isEqualTo(expected);
    }

    @Test
    void aPortInUseIsOneLine() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(refusal(folder.toString(), "--port", Integer.toString(taken.getLocalPort())))
                    .contains("is in use", "--port");
        }
    }
}
