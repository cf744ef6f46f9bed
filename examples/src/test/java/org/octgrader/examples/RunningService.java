package org.octgrader.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.octgrader.testing.SharedFiles;

/** The example service's executable jar, in a process of its own on a free port of loopback. */
final class RunningService implements AutoCloseable {
    private static final Pattern STARTED = Pattern.compile("started on port (\\d+)[^$]*Started GradingService");
    private static final String BOUNDARY = "a-line-that-no-scan-holds";

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Process process;
    private final Path log;
    private String address;

    /** The heap is fixed and touched at the start, so that any growth of the process lies outside it. */
    RunningService(Path folder, String... settings) throws IOException {
        log = folder.resolve("service.log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms256m",
                "-Xmx256m",
                "-XX:+AlwaysPreTouch",
                "-XX:ActiveProcessorCount=2",
                // The optimising compiler's own memory would look like a leak for the first minutes.
                "-XX:TieredStopAtLevel=1",
                "-jar",
                SharedFiles.projectRoot()
                        .resolve("examples/service/target/service.jar")
                        .toString(),
                "--server.port=0",
                "--spring.servlet.multipart.location=" + Files.createDirectories(folder.resolve("uploads"))));
        command.addAll(List.of(settings));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    void awaitStart() throws IOException, InterruptedException {
        Matcher started = STARTED.matcher(log());
        while (!started.find()) {
            assertThat(process.isAlive()).as(log()).isTrue();
            Thread.sleep(200);
            started.reset(log());
        }
        address = "http://127.0.0.1:" + started.group(1);
    }

    HttpResponse<String> grade(String name, byte[] scan) throws IOException, InterruptedException {
        String head = "--" + BOUNDARY + "\r\nContent-Disposition: form-data; name=\"scan\"; filename=\"" + name
                + "\"\r\n\r\n";
        List<byte[]> body = List.of(head.getBytes(UTF_8), scan, ("\r\n--" + BOUNDARY + "--\r\n").getBytes(UTF_8));
        return send(request("/grade")
                .header("Content-Type", "multipart/form-data; boundary=" + BOUNDARY)
                .POST(HttpRequest.BodyPublishers.concat(body.stream()
                        .map(HttpRequest.BodyPublishers::ofByteArray)
                        .toArray(HttpRequest.BodyPublisher[]::new))));
    }

    /** Returns a meter's first measurement, which for a timer is its count. */
    long metric(String nameAndQuery) throws IOException, InterruptedException {
        String json = send(request("/actuator/metrics/" + nameAndQuery)).body();
        return new ObjectMapper()
                .readTree(json)
                .requiredAt("/measurements/0/value")
                .asLong();
    }

    /** Linux only. */
    long residentMegabytes() throws IOException {
        String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) >> 10;
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(address + path)).timeout(Duration.ofMinutes(5));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
