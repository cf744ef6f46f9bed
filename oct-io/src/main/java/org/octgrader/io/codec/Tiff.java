package org.octgrader.io.codec;

import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import javax.imageio.ImageReader;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.spi.ScanSource;

/** TIFF and BigTIFF pictures. The reader of the JDK fails on BigTIFF, and on 16-bit LZW with a predictor. */
final class Tiff {
    private static final String IMAGEIO_EXT = "it.geosolutions.";

    private final ScanSource source;
    // A reader parses all directories when it starts, so each is used for many pages.
    private final Queue<ImageReader> idleReaders = new ConcurrentLinkedQueue<>();

    private Tiff(ScanSource source) {
        this.source = source;
    }

    static Pictures.Contents open(ScanSource source) {
        TiffDirectories chain = new TiffDirectories(source);
        Tiff tiff = new Tiff(source);
        List<Page> pages = new ArrayList<>();
        for (int index = 0; index < chain.directories().size(); index++) {
            TiffDirectories.Directory tags = chain.directories().get(index);
            boolean thumbnail = (tags.value(TiffDirectories.SUBFILE_TYPE, 0) & 1) != 0;
            if (!thumbnail) {
                pages.add(tiff.page(index, tags));
            }
        }
        if (pages.isEmpty()) {
            throw source.malformed("is a TIFF file that is cut short or has no page");
        }
        return new Pictures.Contents(pages, chain.cutShort());
    }

    private Page page(int index, TiffDirectories.Directory tags) {
        Limits.checkImage(
                source, tags.value(TiffDirectories.TILE_WIDTH, 1), tags.value(TiffDirectories.TILE_HEIGHT, 1));
        Limits.checkCount(source, tags.value(TiffDirectories.SAMPLES_PER_PIXEL, 1), 4, "channels");
        return Page.of(
                source,
                tags.value(TiffDirectories.WIDTH, 0),
                tags.value(TiffDirectories.HEIGHT, 0),
                (int) tags.value(TiffDirectories.ORIENTATION, 1),
                () -> source.whileOpen(() -> LzwStrips.decode(source, tags).orElseGet(() -> decode(index, tags))));
    }

    private Channels decode(int index, TiffDirectories.Directory tags) {
        ImageReader reader = Objects.requireNonNullElseGet(idleReaders.poll(), this::newReader);
        // ImageIO-ext decodes a page that is cut short without a word, and leaves the rest of it black.
        if (reader.getClass().getName().startsWith(IMAGEIO_EXT)
                && !(holdsAll(tags.values(TiffDirectories.STRIP_OFFSETS), tags.values(TiffDirectories.STRIP_LENGTHS))
                        && holdsAll(
                                tags.values(TiffDirectories.TILE_OFFSETS),
                                tags.values(TiffDirectories.TILE_LENGTHS)))) {
            throw source.malformed("has image data that is cut short");
        }
        Channels channels = ImageReaders.decode(source, reader, index);
        idleReaders.add(reader);
        return channels;
    }

    private boolean holdsAll(long[] offsets, long[] lengths) {
        return IntStream.range(0, Math.min(offsets.length, lengths.length))
                .allMatch(i -> source.contains(offsets[i], lengths[i]));
    }

    // ImageIO-ext is preferred where the host has it. TwelveMonkeys is made directly, which also works in a shaded jar.
    private ImageReader newReader() {
        return ImageReaders.attach(
                ImageReaders.find("tiff", IMAGEIO_EXT)
                        .orElseGet(() -> new TIFFImageReaderSpi().createReaderInstance(null)),
                source);
    }
}
