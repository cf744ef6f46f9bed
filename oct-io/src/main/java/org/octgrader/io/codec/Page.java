package org.octgrader.io.codec;

import java.util.function.Supplier;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.spi.ScanSource;

/**
 * One picture of a file, measured from its header and decoded on request, on any thread.
 *
 * @param width columns, as shown
 * @param height rows, as shown
 * @param decoder decodes the pixels
 */
public record Page(int width, int height, Supplier<Channels> decoder) {
    static Page of(ScanSource source, long width, long height, int orientation, Supplier<Channels> stored) {
        Limits.checkImage(source, width, height);
        Supplier<Channels> decoder = () -> {
            // A decoder holds its own copy of up to four channels beside ours.
            Limits.checkHeap(source.name(), 8 * width * height);
            Channels channels = stored.get();
            channels.planes().get(0).requireSize(source, (int) width, (int) height);
            return channels.upright(orientation);
        };
        return orientation > 4 && orientation <= 8
                ? new Page((int) height, (int) width, decoder)
                : new Page((int) width, (int) height, decoder);
    }

    public Channels decode() {
        return decoder.get();
    }
}
