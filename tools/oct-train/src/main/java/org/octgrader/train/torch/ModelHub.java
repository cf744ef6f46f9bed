package org.octgrader.train.torch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;

/**
 * Fetches published weights once, and trusts them only by their SHA-256.
 *
 * @param cache the folder that keeps them
 * @param environment where {@code HF_ENDPOINT}, {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY} are read
 * @param patience how long the server may stay silent, at the start or later on
 */
record ModelHub(Path cache, Map<String, String> environment, Duration patience) {
    static final String REMEDY = "Give a local safetensors file as the starting weights";

    static ModelHub ofThisUser() {
        return new ModelHub(
                Path.of(System.getProperty("user.home"), ".cache", "octgrader"),
                System.getenv(),
                Duration.ofSeconds(60));
    }

    /** Returns the cached file. One that is missing or damaged is fetched first. */
    Path fetch(String name, String sha256) {
        Path file = cache.resolve(name + ".safetensors");
        try {
            if (Files.exists(file) && digestOf(file).equals(sha256)) {
                return file;
            }
            Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "download", ".part");
            try {
                download(name, draft);
                if (!digestOf(draft).equals(sha256)) {
                    throw new MalformedInputException(
                            name,
                            "was fetched, but its SHA-256 is not " + sha256,
                            "Check HF_ENDPOINT and the proxy. " + REMEDY);
                }
                return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The download was interrupted");
            }
            throw new MissingInputException(name, "cannot be fetched (" + e + ")", REMEDY, e);
        }
    }

    private void download(String name, Path target) throws IOException {
        String endpoint = variable("HF_ENDPOINT").orElse("https://huggingface.co");
        URI address = address(
                "HF_ENDPOINT", endpoint.replaceFirst("/+$", "") + "/" + name + "/resolve/main/model.safetensors");
        // Unlike HttpClient, this can time out a body that stalls. Given no proxy, it follows Java's own settings.
        Optional<Proxy> proxy = proxyFor(address);
        URLConnection connection = proxy.isPresent()
                ? address.toURL().openConnection(proxy.get())
                : address.toURL().openConnection();
        connection.setConnectTimeout((int) patience.toMillis());
        connection.setReadTimeout((int) patience.toMillis());
        // A file channel ends the copy when this thread is interrupted.
        try (InputStream in = connection.getInputStream();
                OutputStream out = Channels.newOutputStream(FileChannel.open(target, StandardOpenOption.WRITE))) {
            in.transferTo(out);
        }
    }

    private Optional<Proxy> proxyFor(URI address) {
        String host = "." + address.getHost();
        boolean exempt = Stream.of(variable("NO_PROXY").orElse("").split(",", -1))
                .map(entry -> entry.strip().replaceFirst("^\\*?\\.", ""))
                .anyMatch(entry -> entry.equals("*") || host.endsWith("." + entry));
        String name = address.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        return variable(name)
                .filter(value -> !exempt)
                .map(value -> address(name, value.contains("://") ? value : "http://" + value))
                .map(proxy -> new Proxy(
                        Proxy.Type.HTTP,
                        new InetSocketAddress(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort())));
    }

    private Optional<String> variable(String name) {
        return Stream.of(name.toLowerCase(Locale.ROOT), name)
                .map(key -> environment.getOrDefault(key, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    /** The value may hold a password, so the error does not repeat it. */
    private static URI address(String variable, String value) {
        try {
            URI address = URI.create(value);
            if (address.getHost() != null && value.matches("https?://.*")) {
                return address;
            }
        } catch (IllegalArgumentException e) {
            // Refused below.
        }
        throw new MalformedInputException(variable, "is not an http or https address", "Correct or unset it");
    }

    private static String digestOf(Path file) throws IOException {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
