package org.octgrader.inference;

import java.util.Set;
import org.octgrader.staging.StageFinding;

/** What the stager keeps of one gradable B-scan: the values that are stacked, and the B-scan's own classes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves the package.
record Slice(float[] latent, Set<StageFinding> classes) {}
