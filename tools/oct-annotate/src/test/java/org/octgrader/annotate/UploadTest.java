package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UploadTest extends ServedFolder {
    private List<Path> strayFiles() throws IOException {
        try (Stream<Path> files = Files.walk(outside)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.getParent().equals(table("")))
                    .toList();
        }
    }

    @Test
    void eachUploadIsOneScanOfItsOwnPatientAndReplacesNothing() throws Exception {
        start();
        coordinator.upload(Map.of("é <b>.png", png(1))).json();
        coordinator.upload(Map.of("é <b>.png", png(2), "second.png", png(3))).json();
        JsonNode scans = coordinator.get("scans");
        assertThat(scans.findValuesAsText("bScans")).containsExactly("1", "2");
        assertThat(scans.findValuesAsText("patient")).containsExactly("1", "2");
        assertThat(scans.at("/0/path").asText()).startsWith("uploads/").endsWith("/é <b>.png");
        assertThat(coordinator.addGrader("A").gradeAll()).hasSize(4);
        assertThat(strayFiles()).hasSize(3);
    }

    @Test
    void noNameLeadsOutOfTheFolder() throws Exception {
        start();
        // The web server cuts the folders off a name.
        List<String> paths = List.of("../up.png", "../../../../up.png", "..\\\\up.png", outside + "/up.png");
        for (String name : paths) {
            coordinator.upload(Map.of(name, png(1))).json();
        }
        for (String name : List.of("C:up.png", "..", ".hidden.png", "x".repeat(300))) {
            assertThat(coordinator.upload(Map.of(name, png(1))).status())
                    .as(name)
                    .isEqualTo(400);
        }
        assertThat(strayFiles())
                .hasSameSizeAs(paths)
                .allSatisfy(file -> assertThat(file.getParent()).hasParent(folder.resolve("uploads")));
    }

    @Test
    void whatIsNoScanIsRefusedAndLeavesNothing() throws Exception {
        start();
        Client.Answer answer = coordinator.upload(Map.of("cut.png", Arrays.copyOf(png(1), 200)));
        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).startsWith("cut.png ");
        assertThat(coordinator
                        .upload(Map.of("page.html", "<script>".getBytes(StandardCharsets.UTF_8)))
                        .status())
                .isEqualTo(400);
        assertThat(coordinator.send("POST", "scans", Map.of()).status()).isEqualTo(400);
        assertThat(strayFiles()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"Content-Length: 1048577, 413", "Transfer-Encoding: chunked, 411"})
    void anUploadPastTheLimitIsRefusedAtItsFirstBytes(String length, String status) throws Exception {
        start(options -> options.maxUploadMegabytes(1));
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), server.coordinatorLink().getPort())) {
            socket.setSoTimeout(10_000);
            String head = String.join(
                    "\r\n",
                    "POST /api/coordinator/scans HTTP/1.1",
                    "Host: localhost",
                    "Authorization: Bearer " + coordinator.token(),
                    "Content-Type: multipart/form-data; boundary=EDGE",
                    length,
                    "",
                    "2",
                    "--",
                    "");
            socket.getOutputStream().write(head.getBytes(StandardCharsets.US_ASCII));
            assertThat(new String(socket.getInputStream().readNBytes(12), StandardCharsets.US_ASCII))
                    .endsWith(status);
        }
        assertThat(strayFiles()).isEmpty();
    }
}
