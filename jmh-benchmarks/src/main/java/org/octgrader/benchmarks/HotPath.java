package org.octgrader.benchmarks;

import java.util.Objects;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Fails when the hot path has regressed. Its limits are ratios, so they hold on any two idle cores. */
public final class HotPath {
    private static final int B_SCANS = 49;

    private HotPath() {}

    public static void main(String[] arguments) throws RunnerException {
        double bare = fastest(run(benchmark("BareRuntimeBenchmark.run")));
        RunResult grade = run(grade("INT8"));
        double whole = fastest(grade);
        double fromFile = fastest(run(benchmark("FileBenchmark.readAndGrade").param("format", "e2e")));
        double inFloat = fastest(run(grade("FLOAT")));
        double oneThread = fastest(run(grade("INT8").param("threads", "1")));
        double tenfold = fastest(run(new OptionsBuilder()
                .include("GradeBenchmark.grade")
                .param("precision", "INT8")
                .param("bScans", String.valueOf(10 * B_SCANS))
                .warmupIterations(0)
                .measurementIterations(2)));
        double bytes = Objects.requireNonNull(grade.getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore();

        Limits limits = new Limits();
        limits.atMost("Whole grade over the bare runtime", whole / bare, 1.8);
        limits.atMost("From an .e2e file over the bare runtime", fromFile / bare, 2.2);
        limits.atLeast("Float over int8", inFloat / whole, 1.6);
        limits.atLeast("One thread over two", oneThread / whole, 1.6);
        limits.atMost("490 B-scans over 49", tenfold / whole, 10.8);
        limits.atMost("Megabytes allocated for a B-scan", bytes / B_SCANS / 1e6, 1.4);
        limits.exit();
    }

    private static ChainedOptionsBuilder benchmark(String name) {
        return new OptionsBuilder().include(name + "$").param("bScans", String.valueOf(B_SCANS));
    }

    private static ChainedOptionsBuilder grade(String precision) {
        return benchmark("GradeBenchmark.grade").param("precision", precision);
    }

    private static RunResult run(ChainedOptionsBuilder options) throws RunnerException {
        return new Runner(options.addProfiler(GCProfiler.class)
                        .verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .runSingle();
    }

    /** Noise only ever adds time, so the fastest iteration is the steadiest figure. */
    private static double fastest(RunResult result) {
        return result.getPrimaryResult().getStatistics().getMin();
    }
}
