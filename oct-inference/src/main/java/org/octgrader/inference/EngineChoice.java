package org.octgrader.inference;

import java.util.Optional;
import java.util.function.BiFunction;
import org.octgrader.bundle.Bundle;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Chooses the device and the precision by running the bundle's self-test on them. Nothing less would do: ONNX Runtime opens
 * a graph on a GPU without cuDNN, and looks for that only at the first convolution.
 *
 * @param opener opens the bundle's graphs in a precision on a device
 */
record EngineChoice(Bundle bundle, BiFunction<Precision, Device, Engine> opener) {
    /** An engine that has passed its self-test, and why it has its precision. The receiver closes the engine. */
    record Chosen(Engine engine, String reason) {}

    static EngineChoice of(Bundle bundle) {
        return new EngineChoice(bundle, (precision, device) -> Engine.open(bundle, precision, device));
    }

    Chosen make(Precision precision, Device device) {
        if (!device.isCuda()) {
            return onProcessor(precision);
        }
        try {
            return onGpu(device);
        } catch (DeviceUnavailableException e) {
            // A broken bundle fails on the GPU too. The processor then throws, and names the real cause.
            Chosen instead = onProcessor(device.fallsBack() ? precision : Precision.FLOAT);
            if (!device.fallsBack()) {
                instead.engine().close();
                throw e;
            }
            log().warn("Grading on the processor, because {}", e.getMessage());
            return instead;
        }
    }

    Chosen onGpu(Device device) {
        Engine engine = opener.apply(Precision.FLOAT, device);
        Optional<String> failure = closeUnlessItPasses(engine);
        if (failure.isPresent()) {
            throw new DeviceUnavailableException(
                    device, "the bundle fails its self-test there (" + failure.get() + ").", null);
        }
        return new Chosen(engine, "CUDA runs the float graphs");
    }

    private Chosen onProcessor(Precision precision) {
        if (precision == Precision.FLOAT) {
            return inFloat("float was asked for");
        }
        String obstacle = "the bundle has no int8 graphs";
        if (bundle.manifest().hasInt8()) {
            Engine engine = opener.apply(Precision.INT8, Device.cpu());
            Optional<String> failure = closeUnlessItPasses(engine);
            if (failure.isEmpty()) {
                return new Chosen(engine, "the int8 graphs pass their self-test on this processor");
            }
            obstacle = "the int8 graphs fail their self-test on this processor: " + failure.get();
        }
        if (precision == Precision.INT8) {
            throw new UnsupportedInputException(bundle.source(), obstacle, "Use the precision auto or float");
        }
        Chosen chosen = inFloat(obstacle);
        if (bundle.manifest().hasInt8()) {
            log().warn("Running the float graphs, because {}", obstacle);
        }
        return chosen;
    }

    private Chosen inFloat(String reason) {
        Engine engine = opener.apply(Precision.FLOAT, Device.cpu());
        Optional<String> failure = closeUnlessItPasses(engine);
        if (failure.isPresent()) {
            throw new MalformedInputException(
                    bundle.source(),
                    "fails its self-test: " + failure.get(),
                    "Restore the bundle; its graphs or preprocessing are not those that it was made with");
        }
        return new Chosen(engine, reason);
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

    /** Most starts have nothing to log, and need not set up the logging. */
    private static Logger log() {
        return LoggerFactory.getLogger(OctGrader.class);
    }
}
