package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Someone with a link, asking what the pages ask. */
record Client(URI server, String token, String api) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final ObjectMapper JSON = new ObjectMapper();

    @SuppressWarnings("ArrayRecordComponent") // Answers are never compared.
    record Answer(int status, byte[] body) {
        String text() {
            return new String(body, StandardCharsets.UTF_8);
        }

        JsonNode json() throws IOException {
            assertThat(status).as(text()).isBetween(200, 204);
            return JSON.readTree(body);
        }
    }

    static Client coordinatorOf(AnnotationServer server) {
        return new Client(server.coordinatorLink(), server.coordinatorLink().getFragment(), "coordinator");
    }

    Answer send(String method, String path, Object body) throws Exception {
        return send(method, path, "application/json", body == null ? new byte[0] : JSON.writeValueAsBytes(body));
    }

    Answer send(String method, String path, String type, byte[] body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(server.resolve("/api/" + api + "/" + path))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", type)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        HttpResponse<byte[]> response = HTTP.send(request, HttpResponse.BodyHandlers.ofByteArray());
        return new Answer(response.statusCode(), response.body());
    }

    JsonNode get(String path) throws Exception {
        return send("GET", path, null).json();
    }

    JsonNode post(String path) throws Exception {
        return send("POST", path, null).json();
    }

    Client addGrader(String name) throws Exception {
        send("POST", "graders", Map.of("name", name)).json();
        JsonNode graders = get("overview").get("graders");
        return new Client(server, graders.get(graders.size() - 1).get("token").asText(), "grader");
    }

    Answer upload(Map<String, byte[]> files) throws Exception {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        files.forEach((name, content) -> {
            body.writeBytes(
                    ("--EDGE\r\nContent-Disposition: form-data; name=\"file\"; filename=\"" + name + "\"\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            body.writeBytes(content);
            body.writeBytes("\r\n".getBytes(StandardCharsets.UTF_8));
        });
        body.writeBytes("--EDGE--\r\n".getBytes(StandardCharsets.UTF_8));
        return send("POST", "scans", "multipart/form-data; boundary=EDGE", body.toByteArray());
    }

    JsonNode tasks() throws Exception {
        return post("tasks").get("tasks");
    }

    Answer save(JsonNode task, String... labels) throws Exception {
        return send("PUT", "grades/" + task.get("item"), Map.of("labels", labels, "milliseconds", 1500));
    }

    /** Grades all that is dealt, volumes as normal, and returns the tasks. */
    List<JsonNode> gradeAll(Function<JsonNode, String> bScanLabel) throws Exception {
        List<JsonNode> graded = new ArrayList<>();
        for (JsonNode task = tasks().get(0); task != null; task = tasks().get(0)) {
            save(task, task.get("bScan").isNull() ? "NORMAL" : bScanLabel.apply(task))
                    .json();
            graded.add(task);
        }
        return graded;
    }

    List<JsonNode> gradeAll() throws Exception {
        return gradeAll(task -> "HEALTHY");
    }
}
