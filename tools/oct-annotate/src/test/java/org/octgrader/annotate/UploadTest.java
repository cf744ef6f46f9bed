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

    private String draftOf(Map<String, byte[]> files) throws Exception {
        String draft = coordinator.draft();
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            coordinator.sendFile(draft, file.getKey(), file.getValue()).json();
        }
        return draft;
    }

    private static List<String> contents(JsonNode review) {
        return review.findValues("contents").stream()
                .map(contents -> "%s volumes, %s lone, %s patients, %s copies"
                        .formatted(
                                contents.get("volumes"),
                                contents.get("loneBScans"),
                                contents.get("patients"),
                                contents.get("copies")))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"0, é <b>1.png and 1 more, 1", "1, é <b>1.png|é <b>2.png, 1|1", "2, é <b>1.png|é <b>2.png, 1|2"})
    void picturesAreAddedAsConfirmedAndStaySoWhenReadAgain(int option, String names, String patients) throws Exception {
        start(options -> options.picturesApart(option == 0));
        String draft = draftOf(Map.of("é <b>1.png", png(1), "é <b>2.png", png(2), ".DS_Store", new byte[9]));
        JsonNode review = coordinator.post(draft + "/review");
        assertThat(contents(review))
                .containsExactly(
                        "1 volumes, 0 lone, 1 patients, 0 copies",
                        "0 volumes, 2 lone, 1 patients, 0 copies",
                        "0 volumes, 2 lone, 2 patients, 0 copies");
        assertThat(coordinator.get("scans").get("found").asInt()).isZero();

        coordinator
                .send("POST", draft + "/add", review.at("/options/" + option + "/layout"))
                .json();
        start();
        JsonNode scans = coordinator.get("scans");
        assertThat(scans.findValuesAsText("name")).containsExactly(names.split("\\|", -1));
        assertThat(scans.findValuesAsText("patient")).containsExactly(patients.split("\\|", -1));
    }

    @Test
    void aFolderKeepsItsNamesAndItsSubfoldersCanBePatients() throws Exception {
        addPicture("known.png", 9);
        start();
        String draft = draftOf(Map.of(
                "clinic/A/1.png",
                png(1),
                "clinic/A/2.png",
                png(2),
                "clinic/B/1.png",
                png(3),
                "clinic/C/copy.png",
                png(9),
                "clinic/D/cut.png",
                Arrays.copyOf(png(1), 200),
                "clinic/__MACOSX/._1.png",
                new byte[9]));
        JsonNode review = coordinator.post(draft + "/review");
        assertThat(review.get("leftOut")).singleElement().asString().startsWith("\"clinic/D/cut.png: ");
        assertThat(contents(review).get(1)).isEqualTo("1 volumes, 1 lone, 2 patients, 1 copies");
        coordinator.send("POST", draft + "/add", review.at("/options/1/layout")).json();

        JsonNode scans = coordinator.get("scans?search=CLINIC");
        assertThat(scans.findValuesAsText("name")).containsExactly("clinic/A", "clinic/B/1.png");
        assertThat(scans.findValuesAsText("patient")).containsExactly("2", "3");
        assertThat(coordinator.get("overview").get("problems")).isEmpty();
        assertThat(coordinator.addGrader("A").gradeAll()).hasSize(5);
        assertThat(coordinator.post("export").get("training").asInt()).isEqualTo(5);
    }

    @Test
    void aDamagedPictureNeverLeavesAVolumeThatSeemsWhole() throws Exception {
        start();
        String draft = draftOf(Map.of("1.png", png(1), "2.png", Arrays.copyOf(png(2), 200), "3.png", png(3)));
        JsonNode review = coordinator.post(draft + "/review");
        assertThat(review.findValuesAsText("volumes")).containsOnly("0");
        assertThat(review.at("/options/0/problems/0").asText()).startsWith("The upload, file 2 of 3 (2.png): ");
        coordinator.send("DELETE", draft, null).json();
        assertThat(strayFiles()).isEmpty();
    }

    @Test
    void noNameLeadsOutOfTheFolderOrReplacesAFile() throws Exception {
        start();
        String draft = draftOf(Map.of("a.png", png(1)));
        for (String name : List.of(
                "../up.png",
                "a/../../up.png",
                "..\\up.png",
                outside + "/up.png",
                "C:up.png",
                "..",
                "",
                "x".repeat(300),
                "a.png")) {
            assertThat(coordinator.sendFile(draft, name, png(2)).status())
                    .as(name)
                    .isEqualTo(400);
        }
        assertThat(coordinator.sendFile("uploads/other", "a.png", png(2)).status())
                .isEqualTo(404);
        assertThat(strayFiles())
                .singleElement()
                .satisfies(file -> assertThat(file).hasBinaryContent(png(1)));
        start();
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
                    "PUT /api/coordinator/" + coordinator.draft() + "/file?path=a.png HTTP/1.1",
                    "Host: localhost",
                    "Authorization: Bearer " + coordinator.token(),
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
