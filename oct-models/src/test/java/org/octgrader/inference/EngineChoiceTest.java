package org.octgrader.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Manifest;
import org.octgrader.errors.MalformedInputException;

/** The processor stands in for a GPU on which the graphs open, and then give wrong numbers. */
class EngineChoiceTest {
    private final Bundle sound = Bundle.embedded();
    private final Bundle wrong = withAnotherSelfTest(sound);

    @Test
    void aGpuThatFailsTheSelfTestIsBlamedOrLeftForTheProcessor() {
        EngineChoice choice = new EngineChoice(
                sound, (precision, device) -> Engine.open(device.isCuda() ? wrong : sound, precision, Device.cpu()));
        assertThatThrownBy(() -> choice.make(Precision.AUTO, Device.cuda(0)))
                .isInstanceOf(DeviceUnavailableException.class)
                .hasMessageContaining("cuda:0 cannot be used: the bundle fails its self-test there");
        try (Engine engine = choice.make(Precision.AUTO, Device.preferCuda(0)).engine()) {
            assertThat(engine.bundle()).isSameAs(sound);
        }
    }

    @Test
    void aBundleThatFailsEverywhereIsBlamedAndNotTheGpu() {
        EngineChoice choice =
                new EngineChoice(wrong, (precision, device) -> Engine.open(wrong, precision, Device.cpu()));
        assertThatThrownBy(() -> choice.make(Precision.AUTO, Device.cuda(0)))
                .isInstanceOf(MalformedInputException.class);
    }

    private static Bundle withAnotherSelfTest(Bundle bundle) {
        Manifest old = bundle.manifest();
        List<Float> shifted =
                old.selfTest().get("float").stream().map(logit -> logit + 1).toList();
        return bundle.with(
                new Manifest(
                        old.name(),
                        old.terms(),
                        old.devices(),
                        old.biomarkers(),
                        old.stager(),
                        Map.of("float", shifted)),
                Map.of());
    }
}
