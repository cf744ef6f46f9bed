package org.octgrader.inference;

import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.StagerModel;

/** A bundle's graphs, open in one precision on one device. Thread-safe until it is closed. */
record Engine(
        Bundle bundle,
        Precision precision,
        Device device,
        Sessions sessions,
        EnsembleRunner ensemble,
        @Nullable Stager stager)
        implements AutoCloseable {
    record Stager(StagerModel model, SliceEncoder encoder, VolumeClassifiers classifiers) {}

    static Engine open(Bundle bundle, Precision precision, Device device) {
        Sessions sessions = new Sessions(bundle, precision, device);
        try {
            EnsembleRunner ensemble = new EnsembleRunner(bundle.manifest().biomarkers(), sessions);
            StagerModel model = bundle.manifest().stager();
            Stager stager = model == null
                    ? null
                    : new Stager(model, new SliceEncoder(model, sessions), new VolumeClassifiers(model, sessions));
            return new Engine(bundle, precision, device, sessions, ensemble, stager);
        } catch (RuntimeException e) {
            sessions.close();
            throw e;
        }
    }

    @Override
    public void close() {
        sessions.close();
    }
}
