package org.octgrader.inference;

import java.util.ArrayList;
import java.util.List;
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

    static Engine open(Bundle bundle, Precision precision, Device device) {
        BiomarkerModel biomarkers = bundle.manifest().biomarkers();
        StagerModel model = bundle.manifest().stager();
        Sessions sessions = new Sessions();
        try {
            sessions.open(bundle, graphsThatRun(biomarkers, model), precision, device);
            Stager stager = model == null
                    ? null
                    : new Stager(model, SliceEncoder.of(model, sessions), new VolumeClassifiers(model, sessions));
            return new Engine(bundle, precision, device, sessions, new EnsembleRunner(biomarkers, sessions), stager);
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
            // First, because it takes longest to open.
            graphs.add(0, biomarkers.trunk());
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
