package org.octgrader.io.codec;

import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import org.octgrader.errors.InputException;
import org.octgrader.io.spi.ScanSource;

/** Finds and runs ImageIO readers. Each is chosen by name, so that plug-ins of the host do not change our pixels. */
final class ImageReaders {
    private ImageReaders() {}

    static ImageReader jdk(String format) {
        return find(format, "com.sun.imageio.").orElseThrow();
    }

    static Optional<ImageReader> find(String format, String packagePrefix) {
        for (Iterator<ImageReader> readers = ImageIO.getImageReadersByFormatName(format); readers.hasNext(); ) {
            ImageReader reader = readers.next();
            if (reader.getClass().getName().startsWith(packagePrefix)) {
                return Optional.of(reader);
            }
            reader.dispose();
        }
        return Optional.empty();
    }

    static ImageReader attach(ImageReader reader, ScanSource source) {
        reader.setInput(new SourceImageStream(source), false, true);
        return reader;
    }

    static Channels decodeOnce(ScanSource source, ImageReader reader) {
        try {
            return decode(source, attach(reader, source), 0);
        } finally {
            reader.dispose();
        }
    }

    static Channels decode(ScanSource source, ImageReader reader, int page) {
        try {
            return Channels.of(source, reader.read(page));
        } catch (InputException | CancellationException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // Decoders report damage with whatever exception it happens to cause.
            throw source.malformed("has image data that is damaged, cut short or of an unknown compression", e);
        }
    }
}
