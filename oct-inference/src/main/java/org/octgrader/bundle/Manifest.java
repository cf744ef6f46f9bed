package org.octgrader.bundle;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.Vendor;

/**
 * What {@code bundle.json} says about a bundle's models, apart from its format version and file digests. Immutable.
 *
 * @param name a short name, for provenance
 * @param terms the terms on which the weights may be used
 * @param devices the makes of device that it was trained on or calibrated for; no stage is confident on another
 * @param biomarkers the B-scan ensemble
 * @param stager the volume classifier, if there is one
 * @param selfTest by precision, {@code float} or {@code int8}, every graph's logits for the generated test image; empty
 *     in a draft
 */
public record Manifest(
        String name,
        String terms,
        List<Vendor> devices,
        BiomarkerModel biomarkers,
        @Nullable StagerModel stager,
        Map<String, List<Float>> selfTest) {
    /** Copies the collections. */
    public Manifest {
        devices = List.copyOf(devices);
        selfTest = Map.copyOf(selfTest);
    }

    /** Returns a draft with another ensemble. */
    public Manifest withBiomarkers(BiomarkerModel other) {
        return new Manifest(name, terms, devices, other, stager, Map.of());
    }

    /** Returns a draft with another stager, or none. */
    public Manifest withStager(@Nullable StagerModel other) {
        return new Manifest(name, terms, devices, biomarkers, other, Map.of());
    }

    /** Returns the names of all its ONNX files. */
    public List<String> graphFiles() {
        return graphs().flatMap(
                        graph -> Stream.concat(Stream.of(graph.floatFile()), Stream.ofNullable(graph.int8File())))
                .distinct()
                .toList();
    }

    /** Returns whether any graph has an int8 form. */
    public boolean hasInt8() {
        return graphs().anyMatch(graph -> graph.int8File() != null);
    }

    private Stream<Graph> graphs() {
        return Stream.concat(biomarkers.graphs(), stager == null ? Stream.empty() : stager.graphs());
    }
}
