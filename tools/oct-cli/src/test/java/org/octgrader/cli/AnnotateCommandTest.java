package org.octgrader.cli;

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
        assertThat(refusal(folder.toString(), "--port", "70000")).contains("65535");
        assertThat(refusal(
                        folder.toString(),
                        "--suggest",
                        "--bundle",
                        folder.resolve("no-bundle").toString()))
                .contains("no-bundle");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aPortInUseIsOneLine() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(refusal(folder.toString(), "--port", Integer.toString(taken.getLocalPort())))
                    .contains("is in use", "--port");
        }
    }
}
