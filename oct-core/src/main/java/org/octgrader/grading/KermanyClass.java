package org.octgrader.grading;

/** The four classes of the benchmark of Kermany et al. (2018). They score a model and are no diagnosis. */
public enum KermanyClass {
    /** Choroidal neovascularisation. */
    CNV,
    /** Diabetic macular oedema. */
    DME,
    /** Drusen. */
    DRUSEN,
    /** None of these, which the benchmark counts as normal. The B-scan may still show other disease. */
    NONE
}
