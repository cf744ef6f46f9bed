package org.octgrader.train.torch;

import java.nio.file.Path;
import java.util.Map;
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

    /** The SHA-256 of the weights of each name that a network may ask for. */
    private static final Map<String, String> PUBLISHED = Map.of(
            "timm/resnet18.a1_in1k", "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612",
            "timm/resnet50.a1_in1k", "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb");

    /** ImageNet weights are fetched from huggingface.co once, and kept in the user's cache folder. */
    public void applyTo(Parameters parameters, @Nullable String hubName) {
        if (!choice.equals(RANDOM)) {
            parameters.startFrom(Safetensors.open(choice.equals(IMAGENET) ? fetched(hubName) : Path.of(choice)));
        }
    }

    /** Says where the weights came from without naming a local path, for a model card. */
    public String describe(@Nullable String hubName) {
        return switch (choice) {
            case RANDOM -> "random weights";
            case IMAGENET -> "the ImageNet weights " + hubName;
            default -> "the weights in " + Path.of(choice).getFileName();
        };
    }

    private static Path fetched(@Nullable String hubName) {
        String digest = hubName == null ? null : PUBLISHED.get(hubName);
        if (hubName == null || digest == null) {
            throw new MissingInputException(
                    IMAGENET, "no published weights are known for this network", ModelHub.REMEDY);
        }
        return ModelHub.ofThisUser().fetch(hubName, digest);
    }
}
