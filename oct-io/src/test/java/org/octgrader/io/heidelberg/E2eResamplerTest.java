package org.octgrader.io.heidelberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.octgrader.io.decode.Reading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.IntensityScale;
import org.octgrader.scan.RawImage;

class E2eResamplerTest {
    @Test
    void equalsBilinearSamplingPixelByPixel() {
        Random random = new Random(1);
        for (int round = 0; round < 400; round++) {
            int width = 1 + random.nextInt(70);
            int height = 1 + random.nextInt(30);
            short[] words = new short[width * height];
            for (int i = 0; i < words.length; i++) {
                words[i] = (short) (random.nextInt(20) == 0 ? random.nextInt() : 48_000 + random.nextInt(17_536));
            }
            float gain = (float) Math.exp(2 * random.nextGaussian());
            E2eAlignment alignment = new E2eAlignment(shift(random), shift(random), shift(random) / 16);
            float[] expected = new float[words.length];
            for (int i = 0; i < expected.length; i++) {
                expected[i] = sample(words, width, gain, alignment, i % width, i / width);
            }

            assertThat(resample(words, width, gain, alignment, true)
                            .raw()
                            .orElseThrow()
                            .toArray())
                    .isEqualTo(expected);
            assertThat(resample(words, width, gain, alignment, false).image())
                    .isEqualTo(RawImage.adopt(width, height, expected).display(IntensityScale.SPECTRALIS));
        }
    }

    // Whole and half pixels are where the rules of the edge change.
    private static float shift(Random random) {
        return random.nextBoolean() ? random.nextInt(5) / 2f - 1 : (float) (8 * random.nextGaussian());
    }

    private static BScan resample(short[] words, int width, float gain, E2eAlignment alignment, boolean raw) {
        LinearFrame frame = new LinearFrame(width, words.length / width, 1, new Reading(raw));
        E2eResampler.resample(words, E2eWords.valuesAt(gain), width, alignment, frame);
        return frame.toBScan().build();
    }

    private static float sample(short[] words, int width, float gain, E2eAlignment alignment, int x, int y) {
        int height = words.length / width;
        double rise = alignment.rise(x, width);
        float across = alignment.shiftX() - (int) Math.floor(alignment.shiftX());
        float down = (float) (rise - Math.floor(rise));
        int left = x + (int) Math.floor(alignment.shiftX());
        int top = y + (int) Math.floor(rise);
        if (!E2eAlignment.isInside(left + across, width) || !E2eAlignment.isInside(top + down, height)) {
            return Float.NaN;
        }
        float[] corners = new float[4];
        for (int i = 0; i < 4; i++) {
            int column = Math.max(0, Math.min(width - 1, left + i % 2));
            int row = Math.max(0, Math.min(height - 1, top + i / 2));
            int word = words[row * width + column] & 0xFFFF;
            float value = word < 1024 || word == 0xFFFF ? 0 : Math.scalb(1 + word % 1024 / 1024f, word / 1024 - 63);
            corners[i] = E2eWords.cutMantissa(Math.min(1, value * gain));
        }
        float upper = corners[0] + across * (corners[1] - corners[0]);
        float lower = corners[2] + across * (corners[3] - corners[2]);
        return E2eWords.cutMantissa(upper + down * (lower - upper));
    }
}
