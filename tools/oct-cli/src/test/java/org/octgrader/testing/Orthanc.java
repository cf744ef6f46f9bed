package org.octgrader.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** An Orthanc archive of a test's own: on a free port, for loopback only, with its own configuration and folder. */
public final class Orthanc implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private final Path log;
    private final Process process;
    private final int port;

    /** Returns once the archive answers. */
    public Orthanc(Path folder) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        // It cannot bind to one address, but without remote access it answers only requests from 127.0.0.1.
        Path configuration = Files.createDirectories(folder).resolve("orthanc.json");
        JSON.writeValue(
                configuration.toFile(),
                Map.of(
                        "HttpPort",
                        port,
                        "RemoteAccessAllowed",
                        false,
                        "DicomServerEnabled",
                        false,
                        "StorageDirectory",
                        folder.resolve("storage").toString(),
                        "IndexDirectory",
                        folder.resolve("storage").toString()));
        log = folder.resolve("log");
        process = new ProcessBuilder(Programs.find("Orthanc"), configuration.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        // Nothing is sent before this process says that it holds the port.
        for (int waited = 0; !Files.readString(log).contains("Orthanc has started"); waited++) {
            if (!process.isAlive() || waited > 3000) {
                close();
                throw new IllegalStateException("Orthanc did not start:\n" + Files.readString(log));
            }
            Thread.sleep(100);
        }
    }

    /** Stores a DICOM file, and returns where it was filed. */
    public JsonNode store(Path file) throws IOException, InterruptedException {
        return send(request("/instances").POST(HttpRequest.BodyPublishers.ofFile(file)));
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return send(request(path));
    }

    /** Returns the bytes of an answer, such as the ZIP of a study. */
    public byte[] download(String path) throws IOException, InterruptedException {
        return answer(request(path));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return JSON.readTree(answer(request));
    }

    private byte[] answer(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = client.send(
                request.version(HttpClient.Version.HTTP_1_1).build(), HttpResponse.BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IOException(response.statusCode() + " " + new String(response.body(), StandardCharsets.UTF_8));
        }
        return response.body();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
