package org.octgrader.benchmarks;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** From pixels in memory to the result, with the embedded models on every core. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 5, time = 2)
public class GradeBenchmark {
    @Param({"INT8", "FLOAT"})
    public Precision precision = Precision.INT8;

    @Param({"1", "49", "128"})
    public int bScans;

    private @Nullable OctGrader grader;
    private @Nullable OctVolume volume;

    @Setup
    public void open() {
        volume = SyntheticRetina.of(1, Biomarker.DRUSEN, Biomarker.SRF).volume(bScans);
        grader = OctGrader.builder().precision(precision).build();
        if (grade().biomarkers().gradableCount() < bScans) {
            throw new IllegalStateException("An ungradable B-scan skips the model, and would flatter the time");
        }
    }

    @Benchmark
    public Grading grade() {
        return Objects.requireNonNull(grader).grade(Objects.requireNonNull(volume));
    }

    @TearDown
    public void close() {
        Objects.requireNonNull(grader).close();
    }
}
