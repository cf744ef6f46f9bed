package org.octgrader.io.maps;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.IntStream;
import org.octgrader.measurement.EnFaceMap;

/**
 * The colours of a map. Thickness and drusen have fixed ranges, so that two pictures can be compared by eye.
 *
 * @param low the value of the first colour
 * @param high the value of the last
 * @param stops the colours, evenly spaced
 */
public record ColourScale(double low, double high, List<Color> stops) {
    /** These rise steadily in lightness, so that they also read in grey and with any colour vision. */
    private static final List<Color> RISING = colours(0x2d1457, 0x37578f, 0x1f938b, 0x66c65e, 0xf7e93a);

    private static final List<Color> GREYS = colours(0x000000, 0xffffff);
    private static final List<Color> PRESENCE = colours(0x27303b, 0xff9d1c);
    private static final List<Color> SIGNED = colours(0x1d5fb0, 0xf7f7f7, 0xb81c28);

    /** Returns the scale for the map of one scan. */
    public static ColourScale of(EnFaceMap map) {
        return switch (map.kind()) {
            case THICKNESS -> new ColourScale(150, 500, RISING);
            case DRUSEN -> new ColourScale(0, 150, RISING);
            case LESION -> new ColourScale(0, 1, PRESENCE);
            case LIGHT_BELOW_RPE, SHADOWS -> stretched(map.toArray());
        };
    }

    /** Returns the scale for a map of differences: blue for less, and red for more. */
    public static ColourScale ofDifference(EnFaceMap map) {
        double reach = map.kind() == EnFaceMap.Kind.LESION ? 1 : 50;
        return new ColourScale(-reach, reach, SIGNED);
    }

    /** Returns a pixel for each A-scan, the first line at the top, and transparent where nothing was measured. */
    public BufferedImage paint(EnFaceMap map) {
        float[] values = map.toArray();
        int columns = map.layout().columns();
        BufferedImage picture = new BufferedImage(columns, map.layout().lines(), BufferedImage.TYPE_INT_ARGB);
        for (int cell = 0; cell < values.length; cell++) {
            if (!Float.isNaN(values[cell])) {
                picture.setRGB(
                        cell % columns,
                        cell / columns,
                        colour((values[cell] - low) / (high - low)).getRGB());
            }
        }
        return picture;
    }

    /** Returns the colour at a share of the range. */
    public Color colour(double share) {
        double at = Math.max(0, Math.min(1, share)) * (stops.size() - 1);
        int index = Math.min(stops.size() - 2, (int) at);
        Color from = stops.get(index);
        Color to = stops.get(index + 1);
        return new Color(
                mix(from.getRed(), to.getRed(), at - index),
                mix(from.getGreen(), to.getGreen(), at - index),
                mix(from.getBlue(), to.getBlue(), at - index));
    }

    /** Returns the words for the two ends. */
    public List<String> ends(EnFaceMap map) {
        if (map.kind() == EnFaceMap.Kind.LESION) {
            return low < 0 ? List.of("gone", "new") : List.of("absent", "present");
        }
        return List.of(whole(low), whole(high) + " " + map.kind().unit());
    }

    private static ColourScale stretched(float[] values) {
        double[] sorted = IntStream.range(0, values.length)
                .mapToDouble(cell -> values[cell])
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        if (sorted.length == 0) {
            return new ColourScale(0, 1, GREYS);
        }
        double low = Math.floor(sorted[sorted.length / 200]);
        return new ColourScale(
                low, Math.max(low + 1, Math.ceil(sorted[sorted.length - 1 - sorted.length / 200])), GREYS);
    }

    private static String whole(double value) {
        return Long.toString(Math.round(value));
    }

    private static int mix(int from, int to, double share) {
        return (int) Math.round(from + share * (to - from));
    }

    private static List<Color> colours(int... values) {
        return IntStream.of(values).mapToObj(Color::new).toList();
    }
}
