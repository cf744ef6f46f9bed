package org.octgrader.benchmarks;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.octgrader.benchmarks.support.Scans;
import org.octgrader.benchmarks.support.Timed;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Graph;
import org.octgrader.resampling.ModelInput;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The floor under a grade: the embedded int8 ensemble on two threads, given a ready tensor, with none of our code. */
public class BareRuntimeBenchmark extends Timed {
    @Param({"1", "49", "128"})
    public int bScans;

    private final Bundle bundle = Bundle.embedded();
    private final OrtEnvironment environment = OrtEnvironment.getEnvironment();
    private final ExecutorService threads = Executors.newFixedThreadPool(2);
    private final List<OrtSession> members = new ArrayList<>();
    private OrtSession trunk;
    private OnnxTensor picture;

    @Setup
    public void open() throws OrtException {
        environment.setTelemetry(false);
        BiomarkerModel model = bundle.manifest().biomarkers();
        trunk = session(Objects.requireNonNull(model.trunk()));
        for (Graph member : model.members()) {
            members.add(session(member));
        }
        ModelInput input = model.input();
        FloatBuffer values = FloatBuffer.allocate(input.width() * input.height());
        input.normalise(input.frame(Scans.spectralis(1).bScans().get(0)), values);
        picture = OnnxTensor.createTensor(environment, values.flip(), new long[] {1, 1, input.height(), input.width()});
    }

    @Benchmark
    public void run() throws InterruptedException, ExecutionException {
        for (Future<Integer> bScan : threads.invokeAll(Collections.<Callable<Integer>>nCopies(bScans, this::runOnce))) {
            bScan.get();
        }
    }

    @TearDown
    public void close() {
        threads.shutdown();
    }

    private int runOnce() throws OrtException {
        try (OrtSession.Result shared = trunk.run(Map.of("input", picture))) {
            for (OrtSession member : members) {
                member.run(Map.of("shared", (OnnxTensor) shared.get(0)), Set.of("logits"))
                        .close();
            }
            return members.size();
        }
    }

    private OrtSession session(Graph graph) throws OrtException {
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            return environment.createSession(
                    bundle.file(Objects.requireNonNullElse(graph.int8File(), graph.floatFile())), options);
        }
    }
}
