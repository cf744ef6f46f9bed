package org.octgrader.train.torch;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MissingInputException;

/**
 * Where a network's first weights come from.
 *
 * @param choice {@link #IMAGENET}, {@link #RANDOM}, or the path of a safetensors file
 */
public record StartingWeights(String choice) {
    public static final String IMAGENET = "imagenet";
    public static final String RANDOM = "random";

    private static final String REMEDY = "Give a local safetensors file as the starting weights";

    /** ImageNet weights are fetched from huggingface.co once, and kept in the user's cache folder. */
    public void applyTo(Parameters parameters, @Nullable String hubName) {
        if (choice.equals(RANDOM)) {
            return;
        }
        if (choice.equals(IMAGENET) && hubName == null) {
            throw new MissingInputException(IMAGENET, "no published weights are known for this network", REMEDY);
        }
        Path file = choice.equals(IMAGENET) && hubName != null ? fetched(hubName) : Path.of(choice);
        parameters.startFrom(Safetensors.open(file));
    }

    /** Says where the weights came from without naming a local path, for a model card. */
    public String describe(@Nullable String hubName) {
        return switch (choice) {
            case RANDOM -> "random weights";
            case IMAGENET -> "the ImageNet weights " + hubName;
            default -> "the weights in " + Path.of(choice).getFileName();
        };
    }

    private static Path fetched(String hubName) {
        Path file = Path.of(System.getProperty("user.home"), ".cache", "octgrader", hubName + ".safetensors");
        if (Files.exists(file)) {
            return file;
        }
        URI address = URI.create("https://huggingface.co/" + hubName + "/resolve/main/model.safetensors");
        try {
            Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "download", ".part");
            try {
                int status = HttpClient.newBuilder()
                        .followRedirects(HttpClient.Redirect.NORMAL)
                        .connectTimeout(Duration.ofSeconds(30))
                        .build()
                        .send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofFile(draft))
                        .statusCode();
                if (status != 200) {
                    throw new IOException("status " + status);
                }
                return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new MissingInputException(address.toString(), "cannot be fetched (" + e + ")", REMEDY, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The download was interrupted");
        }
    }
}
