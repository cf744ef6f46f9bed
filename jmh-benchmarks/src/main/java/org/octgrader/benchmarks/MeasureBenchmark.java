package org.octgrader.benchmarks;

import org.octgrader.benchmarks.support.Scans;
import org.octgrader.benchmarks.support.Timed;
import org.octgrader.inference.OctGrader;
import org.octgrader.measure.Measurer;
import org.octgrader.measurement.Measurements;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Measuring 49 B-scans beside grading them, on the same threads. Every boundary is found, and none read from a file. */
public class MeasureBenchmark extends Timed {
    @Param("2")
    public int threads;

    private OctGrader grader;
    private OctVolume volume;
    private Grading grading;

    @Setup
    public void open() {
        volume = Scans.spectralis(49);
        grader = OctGrader.builder().threads(threads).build();
        grading = Scans.whollyGraded(grade());
        if (!measure().figures().drusen().volumeMm3().isMeasured()) {
            throw new IllegalStateException("The scan of the benchmark gives no figures");
        }
    }

    @Benchmark
    public Grading grade() {
        return grader.grade(volume);
    }

    @Benchmark
    public Measurements measure() {
        return grader.runOnThreads(() -> Measurer.create().measure(volume, grading));
    }

    @TearDown
    public void close() {
        grader.close();
    }
}
