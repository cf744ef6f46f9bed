package org.octgrader.train.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;

/** One server on loopback plays the hub and the proxy; a proxy is asked for a whole address, and a hub for a path. */
class ModelHubTest {
    private static final String DIGEST_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    private static final String PATH = "/net/resolve/main/model.safetensors";

    @TempDir
    Path cache;

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private String address;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/net", exchange -> {
            asked.add(exchange.getRequestURI().toString());
            exchange.sendResponseHeaders(200, 3);
            exchange.getResponseBody().write("abc".getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.createContext("/stalls", exchange -> exchange.sendResponseHeaders(200, 3));
        server.start();
        address = "http://localhost:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void weightsAreFetchedOnceAndAgainWhenDamaged() throws IOException {
        ModelHub hub = hub(Map.of("HF_ENDPOINT", address + "/"));
        Path file = hub.fetch("net", DIGEST_OF_ABC);
        assertThat(hub.fetch("net", DIGEST_OF_ABC)).hasContent("abc");
        assertThat(asked).containsExactly(PATH);
        Files.writeString(file, "ab");
        assertThat(hub.fetch("net", DIGEST_OF_ABC)).hasContent("abc");
    }

    @Test
    void theProxyIsUsedUnlessTheHostIsExempt() throws IOException {
        Files.delete(hub(Map.of("HF_ENDPOINT", address, "http_proxy", address)).fetch("net", DIGEST_OF_ABC));
        hub(Map.of("HF_ENDPOINT", address, "HTTP_PROXY", address, "NO_PROXY", "example.org, localhost"))
                .fetch("net", DIGEST_OF_ABC);
        assertThat(asked).containsExactly(address + PATH, PATH);
    }

    @Test
    void otherBytesOrAStalledServerLeaveNothingBehind() {
        Map<String, String> environment = Map.of("HF_ENDPOINT", address);
        assertThatThrownBy(() -> hub(environment).fetch("net", "0".repeat(64)))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining("SHA-256");
        assertThatThrownBy(
                        () -> new ModelHub(cache, environment, Duration.ofMillis(100)).fetch("stalls", DIGEST_OF_ABC))
                .isInstanceOf(MissingInputException.class)
                .hasMessageContaining("timed out");
        assertThat(cache).isEmptyDirectory();
    }

    private ModelHub hub(Map<String, String> environment) {
        return new ModelHub(cache, environment, Duration.ofMinutes(1));
    }
}
