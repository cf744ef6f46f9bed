package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.octgrader.annotate.study.LesionRange;

/** Someone with a link, asking what the pages ask. */
record Client(URI server, String token, String api, String tab) {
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

    Client(URI server, String token, String api) {
        this(server, token, api, "first");
    }

    Client inTab(String name) {
        return new Client(server, token, api, name);
    }

    /** Returns the coordinator on the page of the disputes. */
    Client adjudicating() {
        return new Client(server, token, "grader");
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

    Answer put(String path, Object value) throws Exception {
        return send("PUT", path, Map.of("value", value));
    }

    Client addGrader(String name) throws Exception {
        return addGrader(name, "GRADER");
    }

    Client addGrader(String name, String role) throws Exception {
        send("POST", "graders", Map.of("name", name, "role", role)).json();
        JsonNode graders = get("overview").get("graders");
        return new Client(server, graders.get(graders.size() - 1).get("token").asText(), "grader");
    }

    /** Starts an upload, and returns its path. */
    String draft() throws Exception {
        return "uploads/" + post("uploads").get("upload").asText();
    }

    Answer sendFile(String draft, String path, byte[] content) throws Exception {
        return send(
                "PUT",
                draft + "/file?path=" + URLEncoder.encode(path, StandardCharsets.UTF_8),
                "application/octet-stream",
                content);
    }

    JsonNode tasks() throws Exception {
        return post("tasks").get("tasks");
    }

    Answer save(JsonNode task, String... labels) throws Exception {
        return save(task, List.of(), labels);
    }

    /** Saves a grade or, for a dispute, a final answer. */
    Answer save(JsonNode task, List<LesionRange> extents, String... labels) throws Exception {
        return send(
                "PUT",
                (task.has("grades") ? "disputes/" : "grades/") + task.get("item"),
                Map.of(
                        "answer",
                        Map.of("labels", labels, "extents", extents),
                        "milliseconds",
                        1500,
                        "revision",
                        task.get("revision"),
                        "tab",
                        tab));
    }

    /** Grades all that is dealt, volumes as their B-scans were marked, and returns the tasks. */
    List<JsonNode> gradeAll(Function<JsonNode, String> bScanLabel) throws Exception {
        List<JsonNode> graded = new ArrayList<>();
        for (JsonNode task = tasks().get(0); task != null; task = tasks().get(0)) {
            save(
                            task,
                            task.get("bScan").isNull()
                                    ? fitting(task)
                                    : bScanLabel.apply(task).split(" "))
                    .json();
            graded.add(task);
        }
        return graded;
    }

    private static String[] fitting(JsonNode volume) {
        String marks = volume.get("marks").toString();
        String[] labels = Map.of("MNV", "SRF|IRF", "DRUSEN", "DRUSEN", "MA", "\"GA").entrySet().stream()
                .filter(label ->
                        Pattern.compile(label.getValue()).matcher(marks).find())
                .map(Map.Entry::getKey)
                .toArray(String[]::new);
        return labels.length == 0 ? new String[] {"NORMAL"} : labels;
    }

    List<JsonNode> gradeAll() throws Exception {
        return gradeAll(task -> "HEALTHY");
    }
}
