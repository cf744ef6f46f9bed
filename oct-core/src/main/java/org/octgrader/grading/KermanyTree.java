package org.octgrader.grading;

import java.util.Set;

/** Decision trees from one B-scan's biomarkers to a {@link KermanyClass}. */
public enum KermanyTree {
    /** As published, but every fibrovascular PED is CNV, and so is subretinal fluid with no intraretinal fluid. */
    AMENDED,
    /** The tree of Kurmann et al. (2019), in which the first match wins. It calls a dry fibrovascular PED drusen. */
    PUBLISHED;

    /** Returns the class for the biomarkers that are present. */
    public KermanyClass classify(Set<Biomarker> present) {
        boolean subretinal = present.contains(Biomarker.SRF);
        boolean intraretinal = present.contains(Biomarker.IRF) || present.contains(Biomarker.IRC);
        boolean fibrovascular = present.contains(Biomarker.FPED);
        boolean deposits = fibrovascular || present.contains(Biomarker.DRUSEN) || present.contains(Biomarker.RPD);
        if (this == AMENDED && (fibrovascular || (subretinal && !intraretinal))) {
            return KermanyClass.CNV;
        }
        if (subretinal || intraretinal) {
            return deposits ? KermanyClass.CNV : KermanyClass.DME;
        }
        return deposits ? KermanyClass.DRUSEN : KermanyClass.NONE;
    }
}
