package org.octgrader.io.testing;

import java.nio.file.Path;
import java.util.Arrays;
import org.octgrader.io.OctFiles;

/** Times reading from file to pixels, and prints the median in milliseconds. Takes a file, seconds of warm-up, and runs. */
public final class ReadTimer {
    private ReadTimer() {}

    public static void main(String[] arguments) {
        Path file = Path.of(arguments[0]);
        long warm = System.nanoTime() + 1_000_000_000L * Integer.parseInt(arguments[1]);
        while (System.nanoTime() < warm) {
            OctFiles.read(file);
        }
        double[] times = new double[Integer.parseInt(arguments[2])];
        for (int run = 0; run < times.length; run++) {
            long start = System.nanoTime();
            int lost = OctFiles.read(file).lostBScans();
            times[run] = (System.nanoTime() - start) / 1e6;
            if (lost > 0) {
                throw new IllegalStateException(lost + " B-scans were lost");
            }
        }
        Arrays.sort(times);
        System.out.println(times[times.length / 2]);
    }
}
