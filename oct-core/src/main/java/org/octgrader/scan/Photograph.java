package org.octgrader.scan;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * A picture of the fundus that was stored with a scan. Immutable.
 *
 * @param channels one grey channel, or red, green and blue of the same size
 */
public record Photograph(List<GreyImage> channels) {
    /** Copies the list and checks its length. */
    public Photograph {
        channels = List.copyOf(channels);
        if (channels.size() != 1 && channels.size() != 3) {
            throw new IllegalArgumentException("A photograph has 1 or 3 channels, not " + channels.size());
        }
    }

    /** Returns whether there are red, green and blue channels. */
    public boolean isColour() {
        return channels.size() == 3;
    }

    /** Returns the brightness, with the weights of ITU-R BT.601 for colour. */
    public GreyImage grey() {
        GreyImage first = channels.get(0);
        if (!isColour()) {
            return first;
        }
        byte[] grey = first.toArray();
        ByteBuffer green = channels.get(1).pixels();
        ByteBuffer blue = channels.get(2).pixels();
        for (int i = 0; i < grey.length; i++) {
            int sum = (grey[i] & 0xFF) * 19595 + (green.get(i) & 0xFF) * 38470 + (blue.get(i) & 0xFF) * 7471;
            grey[i] = (byte) ((sum + 0x8000) >>> 16);
        }
        return GreyImage.adopt(first.width(), first.height(), grey);
    }
}
