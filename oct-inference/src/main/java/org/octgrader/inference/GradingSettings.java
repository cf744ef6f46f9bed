package org.octgrader.inference;

import org.octgrader.bundle.Manifest;
import org.octgrader.result.Provenance;

/** The settings that shape a result; {@link OctGrader.Builder} explains each. */
record GradingSettings(boolean fast, boolean guarded, boolean assumeAmd, long seed) {
    /** Returns what results record of these settings and of the engine that ran. */
    Provenance provenanceOn(Engine engine) {
        Manifest manifest = engine.bundle().manifest();
        return new Provenance(
                manifest.name(),
                engine.bundle().digest(),
                manifest.biomarkers().evidence(),
                engine.precision().key(),
                engine.device().toString(),
                fast,
                guarded,
                assumeAmd,
                seed,
                "ONNX Runtime " + OnnxRuntime.load());
    }
}
