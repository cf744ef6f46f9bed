package org.octgrader.train.biomarkers;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.GraphOutput;
import org.octgrader.bundle.Manifest;
import org.octgrader.errors.UnsupportedInputException;

/**
 * The models in a newly trained bundle that each never saw one fold. They measure the ensemble, and give a stager honest
 * logits to learn from. Where every member is a whole network, member k is that model. An ensemble with column heads was
 * trained on every fold, so its bundle holds a copy of each graph for each fold, which grading never opens.
 */
public final class FoldModels {
    private static final Pattern COPY = Pattern.compile("fold-\\d+\\..*");

    private FoldModels() {}

    /** Returns the name of a fold's copy of a graph. */
    static String copyOf(String file, int fold) {
        return "fold-" + fold + "." + file;
    }

    /**
     * Returns a bundle that grades as this one does, but never saw a fold of its training set.
     *
     * @throws UnsupportedInputException if those models have been left out
     */
    public static Bundle without(int fold, Bundle bundle) {
        Manifest manifest = bundle.manifest().withStager(null);
        BiomarkerModel ensemble = manifest.biomarkers();
        if (ensemble.graphOutputs().stream().noneMatch(output -> output.kind() == GraphOutput.Kind.COLUMNS)) {
            return bundle.with(manifest.withBiomarkers(ensemble.withOnlyMember(fold)), Map.of());
        }
        if (!bundle.fileNames().contains(copyOf(manifest.graphFiles().get(0), fold))) {
            throw new UnsupportedInputException(
                    bundle.source(),
                    "was trained on these very B-scans, and lacks the models that each leave out a fold of them",
                    "Give the bundle that 'oct train biomarkers' wrote, or a table of other patients");
        }
        return Bundle.of(
                manifest,
                manifest.graphFiles().stream()
                        .collect(Collectors.toMap(file -> file, file -> bundle.file(copyOf(file, fold)))));
    }

    /** Returns the same bundle without the copies. */
    public static Bundle leftOutOf(Bundle bundle) {
        return Bundle.of(
                bundle.manifest(),
                bundle.fileNames().stream()
                        .filter(COPY.asMatchPredicate().negate())
                        .collect(Collectors.toMap(file -> file, bundle::file)));
    }
}
