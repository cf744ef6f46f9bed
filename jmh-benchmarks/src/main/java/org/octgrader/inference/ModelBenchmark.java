package org.octgrader.inference;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.octgrader.benchmarks.support.Scans;
import org.octgrader.benchmarks.support.Timed;
import org.octgrader.bundle.Bundle;
import org.octgrader.scan.GreyImage;
import org.octgrader.staging.VolumeFinding;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The embedded ensemble and stager apart, on one thread. It is in this package because neither is public. */
public class ModelBenchmark extends Timed {
    @Param({"1", "49", "128"})
    public int bScans;

    private Engine engine;
    private Cancellation never;
    private GreyImage frame;
    private List<Slice> slices;

    @Setup
    public void open() {
        engine = Engine.open(Bundle.embedded(), Precision.INT8, Device.cpu());
        never = new Cancellation();
        frame = engine.bundle()
                .manifest()
                .biomarkers()
                .input()
                .frame(Scans.spectralis(1).bScans().get(0));
        slices = Collections.nCopies(bScans, new Slice(logits().get(0), Set.of()));
    }

    @Benchmark
    public List<List<float[]>> ensemble() {
        return slices.stream().map(slice -> logits()).toList();
    }

    @Benchmark
    public List<VolumeFinding> stager() {
        VolumeClassifiers classifiers = Objects.requireNonNull(engine.stager()).classifiers();
        return classifiers.assessed().stream()
                .map(classifier -> classifiers.classify(classifier, slices, 0, never))
                .toList();
    }

    @TearDown
    public void close() {
        never.close();
        engine.close();
    }

    private List<float[]> logits() {
        return engine.ensemble().predict(List.of(frame), null, never).get(0).logits();
    }
}
