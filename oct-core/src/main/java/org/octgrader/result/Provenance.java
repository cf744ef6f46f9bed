package org.octgrader.result;

import java.util.Optional;

/**
 * What produced a result. Immutable.
 *
 * @param bundle the bundle's name
 * @param bundleDigest the SHA-256 of its manifest, which covers its graphs, preprocessing and thresholds
 * @param evidence what its biomarkers were checked against, in words
 * @param precision the graphs that ran: {@code int8} or {@code float}
 * @param device where they ran: {@code cpu}, or {@code cuda:} and a number
 * @param fast whether members were skipped once they could not plausibly change a call
 * @param guarded whether B-scans were checked for a gradable retina
 * @param assumeAmd whether any fluid counted as neovascular AMD
 * @param seed the seed of the dropout masks
 * @param runtime the inference library and its version
 * @param libraryVersion the version of OctGrader; a result of format 1 did not record it
 * @param calibration the make whose own thresholds were used, such as {@code TOPCON}; empty where the bundle has none for
 *     the scan's make, so that those from training were
 */
public record Provenance(
        String bundle,
        String bundleDigest,
        String evidence,
        String precision,
        String device,
        boolean fast,
        boolean guarded,
        boolean assumeAmd,
        long seed,
        String runtime,
        Optional<String> libraryVersion,
        Optional<String> calibration) {
    /** The project's version, which a test holds to that of the build. Unlike a manifest, it survives shading. */
    private static final String THIS_VERSION = "0.1.0-SNAPSHOT";

    /** Returns the version of this OctGrader. */
    public static String thisVersion() {
        return THIS_VERSION;
    }

    /** Makes the provenance of a result from this version of OctGrader. */
    public Provenance(
            String bundle,
            String bundleDigest,
            String evidence,
            String precision,
            String device,
            boolean fast,
            boolean guarded,
            boolean assumeAmd,
            long seed,
            String runtime) {
        this(
                bundle,
                bundleDigest,
                evidence,
                precision,
                device,
                fast,
                guarded,
                assumeAmd,
                seed,
                runtime,
                Optional.of(THIS_VERSION),
                Optional.empty());
    }

    /** Returns the provenance of a result that the thresholds of one make gave, with the evidence for them. */
    public Provenance calibratedFor(String make, String itsEvidence) {
        return new Provenance(
                bundle,
                bundleDigest,
                itsEvidence,
                precision,
                device,
                fast,
                guarded,
                assumeAmd,
                seed,
                runtime,
                libraryVersion,
                Optional.of(make));
    }
}
