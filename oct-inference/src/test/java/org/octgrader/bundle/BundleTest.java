package org.octgrader.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.inference.OctGrader;

class BundleTest {
    /** Format 1 as users have stored it. Every later release must read this text unchanged. */
    private static final String FORMAT_1 = """
            {"format_version": 1, "name": "tiny", "terms": "none", "devices": ["TOPCON"],
             "biomarkers": {
               "input": {"width": 8, "height": 8, "framing": "WHOLE", "filter": "AREA", "mean": [0.5], "deviation": [0.5]},
               "members": [{"float_file": "a.onnx"}],
               "outputs": [{"biomarker": "SRF", "threshold": 0.5},
                           {"biomarker": "GA", "threshold": 0.25, "evidence": {"positive_patients": 29, "kappa": 0.9}, "spread": 0.5}],
               "evidence": "none"},
             "stager": {"kind": "BIOMARKER_LOGITS", "dropout": 0.2, "least_slices": 19, "most_slices": 128, "evidence": "none",
               "classifiers": [{"finding": "MNV", "graph": {"float_file": "a.onnx"}, "threshold": 0.5, "margin_threshold": 0.8}]},
             "self_test": {"float": [0.5]},
             "sha256": {"a.onnx": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}}
            """;

    @TempDir
    Path folder;

    @Test
    void readsFormat1AndAppliesTheEvidenceGate() throws IOException {
        Manifest manifest = Bundle.open(stored(FORMAT_1)).manifest();
        assertThat(manifest.biomarkers().outputs())
                .extracting(BiomarkerModel.Output::isAssessed)
                .containsExactly(true, false);
        assertThat(manifest.stager().classifiers().get(0).marginThreshold()).isEqualTo(0.8);
        assertThat(List.of(new Evidence(30, 0.4), new Evidence(30, 0.399), new Evidence(99, null)))
                .extracting(Evidence::passesGate)
                .containsExactly(true, false, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy", "copy.zip"})
    void whatIsWrittenReadsBackAndIsNeverReplaced(String name) throws IOException {
        Bundle bundle = Bundle.open(stored(FORMAT_1));
        Bundle rewritten = bundle.with(bundle.manifest(), Map.of("notes.md", new byte[] {1}));
        rewritten.write(folder.resolve(name));
        Bundle copy = Bundle.open(folder.resolve(name));
        assertThat(copy.manifest()).isEqualTo(bundle.manifest());
        assertThat(copy.digest()).isEqualTo(rewritten.digest()).isNotEqualTo(bundle.digest());
        assertThatThrownBy(() -> bundle.write(folder.resolve(name))).hasMessageContaining("already exists");
    }

    @Test
    void opensAZippedFolder() throws IOException {
        Path zip = folder.resolve("by-hand.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (Map.Entry<String, String> file :
                    Map.of("my/bundle.json", FORMAT_1, "my/a.onnx", "abc").entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        assertThat(Bundle.open(zip).file("a.onnx"))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo("abc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ba7816                  | 007816                | a.onnx does not match its SHA-256
            a.onnx                  | ../a.onnx             | outside the bundle
            a.onnx                  | b.onnx                | has no b.onnx
            "sha256": {"a.onnx"     | "sha256": {"c"        | states no SHA-256 for a.onnx
            "name": "tiny",         | ''                    | /name: a value is missing
            "SRF", "threshold": 0.5 | "SRF"                 | /biomarkers/outputs/0/threshold
            0.25                    | 25                    | threshold of GA
            "GA"                    | "SRF"                 | two outputs
            "deviation": [0.5]      | "deviation": [0]      | positive deviation
            "filter"                | "fitler"              | /biomarkers/input
            BIOMARKER_LOGITS        | ENCODER               | do not suit its kind
            {"float": [0.5]}        | {}                    | no self_test
            "format_version": 1,    | ''                    | no format_version
            """)
    void namesWhatIsWrong(String right, String wrong, String cause) throws IOException {
        Path bundle = stored(FORMAT_1.replace(right, wrong));
        assertThatThrownBy(() -> Bundle.open(bundle))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageStartingWith(bundle.toString())
                .hasMessageContaining(cause);
    }

    @Test
    void tellsMissingFromNewerFromDamaged() throws IOException {
        assertThatThrownBy(() -> Bundle.open(folder.resolve("none"))).isInstanceOf(MissingInputException.class);
        assertThatThrownBy(Bundle::embedded)
                .isInstanceOf(MissingInputException.class)
                .hasMessageContaining("oct-models");
        Path newer = stored(FORMAT_1.replace("\"format_version\": 1", "\"format_version\": 3, \"new\": 1"));
        assertThatThrownBy(() -> Bundle.open(newer))
                .isInstanceOf(UnsupportedInputException.class)
                .hasMessageContaining("Upgrade");
        assertThatThrownBy(() -> Bundle.open(newer.resolve("a.onnx"))).isInstanceOf(MalformedInputException.class);
        Path notOnnx = stored(FORMAT_1);
        assertThatThrownBy(() -> OctGrader.builder().bundle(notOnnx).build())
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining("a.onnx is not a usable ONNX graph");
    }

    @Property(seed = "6", tries = 400)
    void aCorruptedManifestIsReadOrRefusedByType(@ForAll @IntRange(max = 9999) int at, @ForAll byte value) {
        byte[] json = FORMAT_1.getBytes(StandardCharsets.UTF_8);
        json[at % json.length] = value;
        try {
            assertThat(ManifestJson.parse(json, "fuzzed")
                            .manifest()
                            .biomarkers()
                            .members())
                    .hasSize(1);
        } catch (InputException e) {
            assertThat(e).hasMessageStartingWith("fuzzed: ");
        }
    }

    private Path stored(String manifest) throws IOException {
        Path bundle = Files.createTempDirectory(folder, "bundle");
        Files.writeString(bundle.resolve("bundle.json"), manifest);
        Files.writeString(bundle.resolve("a.onnx"), "abc");
        return bundle;
    }
}
