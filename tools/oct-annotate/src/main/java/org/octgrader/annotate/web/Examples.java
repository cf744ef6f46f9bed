package org.octgrader.annotate.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.octgrader.annotate.storage.Refusal;
import org.octgrader.grading.Biomarker;
import org.octgrader.io.OctImages;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Region;
import org.octgrader.synthetic.SyntheticRetina;

/** The drawn example beside each definition. They hold nothing of the study, so they need no link. */
final class Examples {
    private static final long SEED = 3;
    private static final int WIDTH = 768;
    private static final int HEIGHT = 640;
    // The part that is shown: the middle 4 mm, and the rows round the retina.
    private static final int LEFT = 128;
    private static final int TOP = 145;
    private static final int SHOWN_WIDTH = 512;
    private static final int SHOWN_HEIGHT = 256;

    private final Map<String, byte[]> drawn = new ConcurrentHashMap<>();

    void addTo(RoutesConfig routes) {
        routes.get(
                "/examples/{name}",
                http -> http.contentType(ContentType.IMAGE_JPEG)
                        .result(drawn.computeIfAbsent(http.pathParam("name"), name -> OctImages.toJpeg(draw(name)))));
    }

    private static GreyImage draw(String name) {
        return switch (name) {
            case "HEALTHY" -> eye();
            case "UNGRADABLE" -> drowned(eye());
            default ->
                eye(SyntheticRetina.DRAWABLE.stream()
                        .filter(lesion -> lesion.name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> new Refusal(Refusal.Kind.MISSING, "There is no such example.")));
        };
    }

    private static GreyImage eye(Biomarker... lesions) {
        GreyImage whole = SyntheticRetina.of(SEED, lesions)
                .volume(1, WIDTH, HEIGHT)
                .bScans()
                .get(0)
                .image();
        return new Region(LEFT, TOP, SHOWN_WIDTH, SHOWN_HEIGHT).cut(whole);
    }

    /** Sinks a picture in noise, as a dense cataract does. */
    private static GreyImage drowned(GreyImage image) {
        SplittableRandom random = new SplittableRandom(SEED);
        byte[] pixels = image.toArray();
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) (Byte.toUnsignedInt(pixels[i]) / 12 + random.nextInt(80));
        }
        return GreyImage.adopt(image.width(), image.height(), pixels);
    }
}
