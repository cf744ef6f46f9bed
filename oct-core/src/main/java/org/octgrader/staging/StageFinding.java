package org.octgrader.staging;

import java.util.List;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Call;

/** The four labels that Leingang et al. (2023) give a volume. The first three can occur together. */
public enum StageFinding {
    /** Any intraretinal or subretinal fluid, whatever its cause. */
    MNV("fluid", Biomarker.SRF, Biomarker.IRF, Biomarker.IRC),
    /** Macular atrophy: complete loss of pigment epithelium and outer retina over at least 250 micrometres. */
    MA("atrophy", Biomarker.GA),
    /** Drusen. */
    DRUSEN("drusen", Biomarker.DRUSEN),
    /** None of the other three. */
    NORMAL("normal", Biomarker.HEALTHY);

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Biomarker> biomarkers;

    StageFinding(String description, Biomarker... biomarkers) {
        this.description = description;
        this.biomarkers = List.of(biomarkers);
    }

    /** Returns the name in words, in lower case. */
    public String description() {
        return description;
    }

    /** Returns the biomarkers that come closest to this finding on a B-scan. */
    public List<Biomarker> biomarkers() {
        return biomarkers;
    }

    /** Returns whether this is a sign of late AMD. */
    public boolean isLate() {
        return this == MNV || this == MA;
    }

    /** Returns whether this call says that a lesion is nowhere in the macula, which needs sufficient {@link Coverage}. */
    boolean claimsAbsence(Call call) {
        return call == (this == NORMAL ? Call.PRESENT : Call.ABSENT);
    }
}
