package org.octgrader.inference;

import java.util.Optional;
import java.util.concurrent.Executor;
import org.octgrader.bundle.Bundle;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An engine that has passed its self-test, and why it has its precision. */
record EngineChoice(Engine engine, String reason) {
    private static final Logger LOG = LoggerFactory.getLogger(OctGrader.class);

    static EngineChoice make(Bundle bundle, Precision precision, Device device, Executor workers) {
        if (!device.isCuda()) {
            return onProcessor(bundle, precision, workers);
        }
        try {
            Sessions.check(device);
            return inFloat(bundle, device, "CUDA runs the float graphs", workers);
        } catch (DeviceUnavailableException e) {
            if (!device.fallsBack()) {
                throw e;
            }
            LOG.warn("Grading on the processor, because {}", e.getMessage());
            return onProcessor(bundle, precision, workers);
        }
    }

    private static EngineChoice onProcessor(Bundle bundle, Precision precision, Executor workers) {
        if (precision == Precision.FLOAT) {
            return inFloat(bundle, Device.cpu(), "float was asked for", workers);
        }
        String obstacle = "the bundle has no int8 graphs";
        if (bundle.manifest().hasInt8()) {
            Engine engine = Engine.open(bundle, Precision.INT8, Device.cpu(), workers);
            Optional<String> failure = closeUnlessItPasses(engine);
            if (failure.isEmpty()) {
                return new EngineChoice(engine, "the int8 graphs pass their self-test on this processor");
            }
            obstacle = "the int8 graphs fail their self-test on this processor: " + failure.get();
        }
        if (precision == Precision.INT8) {
            throw new UnsupportedInputException(bundle.source(), obstacle, "Use the precision auto or float");
        }
        EngineChoice choice = inFloat(bundle, Device.cpu(), obstacle, workers);
        if (bundle.manifest().hasInt8()) {
            LOG.warn("Running the float graphs, because {}", obstacle);
        }
        return choice;
    }

    private static EngineChoice inFloat(Bundle bundle, Device device, String reason, Executor workers) {
        Engine engine = Engine.open(bundle, Precision.FLOAT, device, workers);
        Optional<String> failure = closeUnlessItPasses(engine);
        if (failure.isPresent()) {
            throw new MalformedInputException(
                    bundle.source(),
                    "fails its self-test: " + failure.get(),
                    "Restore the bundle; its graphs or preprocessing are not those that it was made with");
        }
        return new EngineChoice(engine, reason);
    }

    private static Optional<String> closeUnlessItPasses(Engine engine) {
        boolean passed = false;
        try {
            Optional<String> failure = SelfTest.failure(engine);
            passed = failure.isEmpty();
            return failure;
        } finally {
            if (!passed) {
                engine.close();
            }
        }
    }
}
