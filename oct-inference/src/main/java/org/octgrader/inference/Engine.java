package org.octgrader.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Graph;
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

    static Engine open(Bundle bundle, Precision precision, Device device, Executor workers) {
        BiomarkerModel biomarkers = bundle.manifest().biomarkers();
        StagerModel model = bundle.manifest().stager();
        Sessions sessions = new Sessions(bundle, precision, device);
        try {
            SharedWork.map(graphsThatRun(biomarkers, model), sessions::open, workers);
            Stager stager = model == null
                    ? null
                    : new Stager(model, new SliceEncoder(model, sessions), new VolumeClassifiers(model, sessions));
            return new Engine(
                    bundle, precision, device, sessions, new EnsembleRunner(biomarkers, sessions, workers), stager);
        } catch (RuntimeException | Error e) {
            sessions.close();
            throw e;
        }
    }

    @Override
    public void close() {
        sessions.close();
    }

    private static List<Graph> graphsThatRun(BiomarkerModel biomarkers, @Nullable StagerModel stager) {
        List<Graph> graphs = new ArrayList<>(biomarkers.members());
        if (biomarkers.trunk() != null) {
            graphs.add(biomarkers.trunk());
        }
        if (stager != null) {
            if (stager.encoder() != null) {
                graphs.add(stager.encoder().graph());
            }
            VolumeClassifiers.assessed(stager).forEach(classifier -> graphs.add(classifier.graph()));
        }
        return graphs.stream().distinct().toList();
    }
}
