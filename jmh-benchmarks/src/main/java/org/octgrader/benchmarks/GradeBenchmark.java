package org.octgrader.benchmarks;

import org.octgrader.benchmarks.support.Scans;
import org.octgrader.benchmarks.support.Timed;
import org.octgrader.inference.Device;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** From pixels in memory to the result, with the embedded models. */
public class GradeBenchmark extends Timed {
    @Param({"INT8", "FLOAT"})
    public Precision precision;

    @Param({"1", "49", "128"})
    public int bScans;

    @Param("2")
    public int threads;

    @Param("false")
    public boolean cuda;

    private OctGrader grader;
    private OctVolume volume;

    @Setup
    public void open() {
        volume = Scans.spectralis(bScans);
        grader = OctGrader.builder()
                .device(cuda ? Device.cuda(0) : Device.cpu())
                .precision(precision)
                .threads(threads)
                .build();
        Scans.whollyGraded(grade());
    }

    @Benchmark
    public Grading grade() {
        return grader.grade(volume);
    }

    @TearDown
    public void close() {
        grader.close();
    }
}
