package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Manifest;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.resampling.ModelInput;

/** Bundles whose digests are right, and whose graphs are still not what the manifest says. */
class WrongBundleTest {
    private final Bundle sound = Bundle.embedded();
    private final Manifest manifest = sound.manifest();
    private final BiomarkerModel model = manifest.biomarkers();

    @Test
    void int8ThatFailsItsSelfTestGivesWayToFloat() {
        Map<String, List<Float>> recorded = new HashMap<>(manifest.selfTest());
        recorded.put(
                "int8", recorded.get("int8").stream().map(logit -> logit + 1).toList());
        Bundle drifted = sound.with(manifest.withSelfTest(recorded), Map.of());
        try (OctGrader grader = OctGrader.builder().bundle(drifted).build()) {
            assertThat(grader.provenance().precision()).isEqualTo("float");
            assertThat(grader.diagnostics().precisionReason()).contains("fail their self-test");
        }
        assertThatThrownBy(() -> OctGrader.builder()
                        .bundle(drifted)
                        .precision(Precision.INT8)
                        .build())
                .isInstanceOf(UnsupportedInputException.class);
    }

    @Test
    void otherPreprocessingFailsTheSelfTest() {
        assertRefused(withInput(List.of(0.6), List.of(0.25)), "fails its self-test");
    }

    @Test
    void anotherNumberOfChannelsOrOutputsIsNamed() {
        assertRefused(
                withInput(List.of(0.5, 0.5, 0.5), List.of(1.0, 1.0, 1.0)),
                "shared.int8.onnx does not run as its manifest says");
        assertRefused(model.withOutputs(model.outputs().subList(0, 9), ""), "where its manifest needs FLOAT [1, 9]");
    }

    private BiomarkerModel withInput(List<Double> mean, List<Double> deviation) {
        ModelInput old = model.input();
        ModelInput input =
                new ModelInput(old.width(), old.height(), null, old.framing(), old.filter(), mean, deviation);
        return new BiomarkerModel(
                input, model.trunk(), model.members(), model.graphOutputs(), model.outputs(), "", null);
    }

    private void assertRefused(BiomarkerModel altered, String cause) {
        Bundle bundle = sound.with(
                new Manifest("altered", "", List.of(), altered, manifest.stager(), manifest.selfTest()), Map.of());
        assertThatThrownBy(() -> OctGrader.builder().bundle(bundle).build())
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContaining(cause);
    }
}
