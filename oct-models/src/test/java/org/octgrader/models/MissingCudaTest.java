package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.octgrader.inference.Device;
import org.octgrader.inference.DeviceUnavailableException;
import org.octgrader.inference.OctGrader;
import org.octgrader.result.Grading;
import org.octgrader.synthetic.SyntheticRetina;

/** Runs on the processor's jar by default, and on the CUDA jar in the cuda profile. No machine has this GPU. */
@Tag("cuda")
class MissingCudaTest {
    private static final int ABSENT_GPU = 99;

    @Test
    void requiringItFailsWithWhatIsMissing() {
        boolean cudaJar = OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA);
        assertThatThrownBy(() ->
                        OctGrader.builder().device(Device.cuda(ABSENT_GPU)).build())
                .isInstanceOf(DeviceUnavailableException.class)
                .hasMessageContaining(cudaJar ? "CUDA 12 and cuDNN 9" : "onnxruntime_gpu")
                .hasMessageNotContaining("\n");
    }

    @Test
    void preferringItGivesTheProcessorsResultAndSaysSo() {
        try (OctGrader preferring = OctGrader.builder()
                        .device(Device.preferCuda(ABSENT_GPU))
                        .build();
                OctGrader onProcessor = OctGrader.create()) {
            Grading result = preferring.grade(SyntheticRetina.of(1).bScan());
            assertThat(result.provenance().device()).isEqualTo("cpu");
            assertThat(result).isEqualTo(onProcessor.grade(SyntheticRetina.of(1).bScan()));
        }
    }
}
