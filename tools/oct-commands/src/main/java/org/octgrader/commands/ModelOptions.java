package org.octgrader.commands;

import java.io.Serializable;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import picocli.CommandLine.Option;

/** How the models are run, on any machine. */
public final class ModelOptions {
    /** The values, which can travel to an executor. */
    public record Values(Precision precision, boolean fast, boolean assumeAmd, long seed) implements Serializable {
        public OctGrader.Builder builder() {
            return OctGrader.builder()
                    .precision(precision)
                    .fast(fast)
                    .assumeAmd(assumeAmd)
                    .seed(seed);
        }
    }

    @Option(names = "--precision", paramLabel = "KIND", description = "auto (default), int8 or float.")
    private Precision precision = Precision.AUTO;

    @Option(names = "--fast", description = "Skip members once they cannot plausibly change a call.")
    private boolean fast;

    @Option(names = "--assume-amd", description = "Every eye is known to have AMD, so any fluid is neovascular.")
    private boolean assumeAmd;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the stager's dropout masks; 0 by default.")
    private long seed;

    public Values values() {
        return new Values(precision, fast, assumeAmd, seed);
    }
}
