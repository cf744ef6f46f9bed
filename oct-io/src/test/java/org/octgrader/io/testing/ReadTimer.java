package org.octgrader.io.testing;

import java.nio.file.Path;
import java.util.Arrays;
import org.octgrader.io.OctFiles;

/** Times reading from file to pixels, and prints the median in milliseconds. Takes a file, warm-up runs and runs. */
public final class ReadTimer {
    private ReadTimer() {}

    public static void main(String[] arguments) {
        Path file = Path.of(arguments[0]);
        int warmUps = Integer.parseInt(arguments[1]);
        double[] times = new double[warmUps + Integer.parseInt(arguments[2])];
        for (int run = 0; run < times.length; run++) {
            long start = System.nanoTime();
            int lost = OctFiles.read(file).lostBScans();
            times[run] = (System.nanoTime() - start) / 1e6;
            if (lost > 0) {
                throw new IllegalStateException(lost + " B-scans were lost");
            }
        }
        Arrays.sort(times, warmUps, times.length);
        System.out.println(times[(warmUps + times.length) / 2]);
    }
}
