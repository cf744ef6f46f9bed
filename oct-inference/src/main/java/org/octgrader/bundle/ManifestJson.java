package org.octgrader.bundle;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;

/** The content of {@code bundle.json}: a format version, a {@link Manifest} and each file's SHA-256. */
record ManifestJson(Manifest manifest, Map<String, String> digests) {
    static final String FILE = "bundle.json";
    static final int FORMAT_VERSION = 2;

    private static final String REMEDY = "Restore the bundle, or correct it as the manual's page on models says";

    static final JsonRecords RECORDS = new JsonRecords(
            Set.of(
                    "BiomarkerModel.trunk",
                    "BiomarkerModel.trainingSet",
                    "Classifier.evidence",
                    "Evidence.kappa",
                    "Graph.int8File",
                    "MakeCalibration.stager",
                    "Manifest.stager",
                    "ModelInput.resolution",
                    "Output.columnThreshold",
                    "Output.evidence",
                    "Output.spread",
                    "StagerModel.input",
                    "StagerModel.encoder"),
            Map.of(Label.class, Label::of, Make.class, Make::parse));

    static ManifestJson of(Manifest manifest, Map<String, byte[]> files) {
        Map<String, String> digests = new TreeMap<>();
        files.forEach((name, content) -> digests.put(name, BundleReader.sha256(content)));
        return new ManifestJson(manifest, digests);
    }

    static ManifestJson parse(byte[] json, String source) {
        try {
            Map<String, Object> root = fields(JsonRecords.parse(json));
            if (!(root.remove("format_version") instanceof Integer version)) {
                throw new MalformedInputException(source, FILE + " states no format_version", REMEDY);
            }
            if (version < 1 || version > FORMAT_VERSION) {
                throw new UnsupportedInputException(
                        source,
                        "is a bundle of format " + version + ", and this release reads up to format " + FORMAT_VERSION,
                        "Upgrade OctGrader");
            }
            Map<String, String> digests = new TreeMap<>();
            fields(root.remove("sha256")).forEach((file, digest) -> digests.put(file, digest.toString()));
            root.putIfAbsent("self_test", Map.of());
            root.putIfAbsent("calibrations", List.of());
            Map<String, Object> ensemble = fields(root.get("biomarkers"));
            ensemble.putIfAbsent("graph_outputs", List.of());
            if (ensemble.get("outputs") instanceof List<?> outputs) {
                outputs.forEach(output -> nameLabel(fields(output), source));
            }
            return new ManifestJson(RECORDS.bind(root, Manifest.class), digests);
        } catch (JsonRecords.Misfit e) {
            throw new MalformedInputException(source, FILE + " is wrong at " + e.getMessage(), REMEDY, e);
        } catch (IOException e) {
            throw new MalformedInputException(source, FILE + " is not valid JSON of a bundle", REMEDY, e);
        }
    }

    /** Returns the content for another manifest, with files added or replaced. Graphs no longer named are left out. */
    ManifestJson with(Manifest other, Map<String, byte[]> changed) {
        Map<String, String> all = new TreeMap<>(digests);
        all.putAll(of(other, changed).digests);
        all.keySet()
                .removeIf(name -> manifest.graphFiles().contains(name)
                        && !other.graphFiles().contains(name));
        return new ManifestJson(other, all);
    }

    byte[] toBytes() {
        return ManifestWriter.write(this);
    }

    /** An output may name a {@code biomarker} in place of a {@code label}, and a misspelt one is then caught. */
    private static void nameLabel(Map<String, Object> output, String source) {
        Object name = output.remove("biomarker");
        if (name == null) {
            return;
        }
        if (Biomarker.ALL.stream().noneMatch(biomarker -> biomarker.name().equals(name))) {
            throw new MalformedInputException(
                    source,
                    FILE + " names the biomarker \"" + name + "\", which is none of " + Biomarker.ALL,
                    "Correct it, or write \"label\" in place of \"biomarker\" for one of your own");
        }
        output.put("label", name);
    }

    /** Anything but an object has no fields, and is refused when it is bound. */
    @SuppressWarnings("unchecked") // The parser's maps are all of this type.
    private static Map<String, Object> fields(@Nullable Object json) {
        return json instanceof Map ? (Map<String, Object>) json : new TreeMap<>();
    }
}
