package org.octgrader.grading;

import java.util.List;

/** The 11 labels that Kurmann et al. (2019) give a B-scan. A bundle may give fewer, or others besides. */
public enum Biomarker implements Label {
    /** A dark space between the photoreceptors and the pigment epithelium. */
    SRF("subretinal fluid"),
    /** Diffuse, darkened thickening of the retina, or any cyst. */
    IRF("intraretinal fluid"),
    /** Well-demarcated dark spaces inside the retina. */
    IRC("intraretinal cysts"),
    /** Dots inside the retina about as bright as the pigment epithelium. */
    HF("hyperreflective foci"),
    /** Elevations of the pigment epithelium with homogeneous content. */
    DRUSEN("drusen"),
    /** Small cones of material above a flat pigment epithelium. */
    RPD("reticular pseudodrusen"),
    /** A thin bright line on the inner surface of the retina. */
    ERM("epiretinal membrane"),
    /** Loss of pigment epithelium and photoreceptors over at least 250 micrometres. */
    GA("geographic atrophy"),
    /** Loss of the photoreceptors over an intact pigment epithelium. */
    ORA("outer retinal atrophy"),
    /** An irregular elevation of the pigment epithelium with heterogeneous content. */
    FPED("fibrovascular pigment epithelial detachment"),
    /** None of the other ten. A model predicts it on its own, so it can contradict them. */
    HEALTHY("healthy");

    /** All 11, in order. */
    public static final List<Biomarker> ALL = List.of(values());

    /** All but {@link #HEALTHY}, in order. */
    public static final List<Biomarker> LESIONS = ALL.subList(0, ALL.size() - 1);

    private final String description;

    Biomarker(String description) {
        this.description = description;
    }

    /** Returns the name in words, in lower case. */
    @Override
    public String description() {
        return description;
    }
}
