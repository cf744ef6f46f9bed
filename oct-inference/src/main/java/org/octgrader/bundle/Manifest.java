package org.octgrader.bundle;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code bundle.json} says about a bundle's models, apart from its format version and file digests. Immutable.
 *
 * @param name a short name, for provenance
 * @param terms the terms on which the weights may be used
 * @param devices the makes of device that it was trained on
 * @param biomarkers the B-scan ensemble
 * @param stager the volume classifier, if there is one
 * @param calibrations the thresholds and evidence of each make that it was calibrated for
 * @param selfTest by precision, {@code float} or {@code int8}, every graph's logits for the generated test image; empty
 *     in a draft
 */
public record Manifest(
        String name,
        String terms,
        List<Make> devices,
        BiomarkerModel biomarkers,
        @Nullable StagerModel stager,
        List<MakeCalibration> calibrations,
        Map<String, List<Float>> selfTest) {
    /** Checks that the calibrations suit the ensemble, and copies the collections. */
    public Manifest {
        devices = List.copyOf(devices);
        calibrations = List.copyOf(calibrations);
        selfTest = Map.copyOf(selfTest);
        if (calibrations.stream().map(MakeCalibration::make).distinct().count() < calibrations.size()) {
            throw new IllegalArgumentException("a make has two calibrations");
        }
        for (MakeCalibration calibration : calibrations) {
            if (!calibration.outputs().stream()
                    .map(BiomarkerModel.Output::label)
                    .toList()
                    .equals(biomarkers.labels())) {
                throw new IllegalArgumentException(
                        "the calibration for " + calibration.make() + " has other outputs than the ensemble");
            }
        }
    }

    /** Makes a manifest that is calibrated for no make. */
    public Manifest(
            String name,
            String terms,
            List<Make> devices,
            BiomarkerModel biomarkers,
            @Nullable StagerModel stager,
            Map<String, List<Float>> selfTest) {
        this(name, terms, devices, biomarkers, stager, List.of(), selfTest);
    }

    /** Returns the calibration for a make, if it has one. */
    public Optional<MakeCalibration> calibration(Make make) {
        return calibrations.stream()
                .filter(calibration -> calibration.make().equals(make))
                .findAny();
    }

    /** Returns the ensemble with the thresholds and evidence by which scans of a make are graded. */
    public BiomarkerModel biomarkersFor(Make make) {
        return calibration(make)
                .map(own -> biomarkers.withOutputs(own.outputs(), biomarkers.evidence() + "; " + own.evidence()))
                .orElse(biomarkers);
    }

    /** Returns how the stager did on a make, where calibration checked it there. */
    public Optional<StagerCheck> stagerCheck(Make make) {
        return calibration(make).map(MakeCalibration::stager);
    }

    /**
     * Returns whether a stage can be confident on a make: the stager passed its check there, or the bundle was trained on
     * that make and has not failed one.
     */
    public boolean vouchesFor(Make make) {
        Optional<StagerCheck> check = stagerCheck(make);
        return make.isSpecific()
                && (devices.contains(make)
                        ? check.filter(StagerCheck::fails).isEmpty()
                        : check.filter(StagerCheck::passes).isPresent());
    }

    /** Returns a draft with another ensemble. The calibrations were those of the old one, and are left out. */
    public Manifest withBiomarkers(BiomarkerModel other) {
        return new Manifest(name, terms, devices, other, stager, Map.of());
    }

    /** Returns a draft with another stager, or none. Each make keeps its thresholds, and loses its check of the old stager. */
    public Manifest withStager(@Nullable StagerModel other) {
        List<MakeCalibration> unchecked =
                calibrations.stream().map(MakeCalibration::withoutStagerCheck).toList();
        return new Manifest(name, terms, devices, biomarkers, other, unchecked, Map.of());
    }

    /** Returns a manifest with this calibration in place of any for its make. The graphs, and so the self-test, stay. */
    public Manifest withCalibration(String otherName, MakeCalibration added) {
        List<MakeCalibration> all = Stream.concat(
                        calibrations.stream().filter(other -> !other.make().equals(added.make())), Stream.of(added))
                .toList();
        return new Manifest(otherName, terms, devices, biomarkers, stager, all, selfTest);
    }

    /** Returns a manifest with these logits as its self-test. */
    public Manifest withSelfTest(Map<String, List<Float>> logits) {
        return new Manifest(name, terms, devices, biomarkers, stager, calibrations, logits);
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
