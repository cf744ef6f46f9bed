package org.octgrader.inference;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.octgrader.errors.LibraryUnavailableException;
import org.octgrader.host.NativeFolder;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Resampler;
import org.octgrader.result.Provenance;

/**
 * What a grader found on this machine, for a support request. Immutable.
 *
 * @param provenance the bundle, precision, device and runtime in use
 * @param precisionReason why that precision
 * @param platform the Java version, the operating system and the number of cores
 * @param processorFeatures the instruction sets that matter for inference; known on Linux only
 * @param openCv whether the OpenCV natives load, which only some resampling filters need
 * @param cuda whether the bundle passes its self-test on the GPU, or what is missing
 */
public record Diagnostics(
        Provenance provenance,
        String precisionReason,
        String platform,
        List<String> processorFeatures,
        String openCv,
        String cuda) {
    private static final Pattern USEFUL_FEATURE =
            Pattern.compile("avx2|fma|avx512f|avx512_vnni|avx_vnni|amx_int8|asimd|asimddp|i8mm");

    /** Copies the list. */
    public Diagnostics {
        processorFeatures = List.copyOf(processorFeatures);
    }

    static Diagnostics gather(Engine engine, Provenance provenance, String precisionReason) {
        String platform = "Java " + Runtime.version() + " on " + System.getProperty("os.name") + " "
                + System.getProperty("os.arch") + ", " + Runtime.getRuntime().availableProcessors() + " cores";
        return new Diagnostics(provenance, precisionReason, platform, readFeatures(), probeOpenCv(), probeCuda(engine));
    }

    /**
     * Tries the two folders into which native libraries are unpacked, and returns a line for each that is read-only or
     * mounted noexec, with the setting that cures it. It needs no grader, since none may start.
     */
    public static List<String> folderFaults() {
        return Stream.of(NativeFolder.values())
                .flatMap(folder -> folder.fault().stream())
                .toList();
    }

    @Override
    public String toString() {
        return String.join(
                "\n",
                "Platform:   " + platform,
                "Processor:  "
                        + (processorFeatures.isEmpty() ? "features unknown" : String.join(" ", processorFeatures)),
                "Runtime:    " + provenance.runtime() + " on " + provenance.device(),
                "OpenCV:     " + openCv,
                "Bundle:     " + provenance.bundle() + ", SHA-256 " + provenance.bundleDigest(),
                "Precision:  " + provenance.precision() + ", because " + precisionReason,
                "CUDA:       " + cuda);
    }

    private static List<String> readFeatures() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.flatMap(Pattern.compile("\\s+")::splitAsStream)
                    .filter(USEFUL_FEATURE.asMatchPredicate())
                    .distinct()
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    private static String probeOpenCv() {
        try {
            Resampler.resize(SelfTest.image().image(), 8, 8, Filter.AREA);
            return "loads";
        } catch (LibraryUnavailableException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static String probeCuda(Engine engine) {
        try {
            if (!engine.device().isCuda()) {
                EngineChoice.of(engine.bundle()).onGpu(Device.cuda(0)).engine().close();
            }
            return "passes the self-test";
        } catch (DeviceUnavailableException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
