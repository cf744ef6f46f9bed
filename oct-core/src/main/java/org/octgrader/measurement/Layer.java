package org.octgrader.measurement;

/** The three boundaries that are measured, from the vitreous outwards. */
public enum Layer {
    /** The inner limiting membrane: the edge between the vitreous and the retina. */
    ILM,
    /** The middle of the bright band of the retinal pigment epithelium, which drusen lift. */
    RPE,
    /** Bruch's membrane: the outer edge of that band where it lies flat, and the floor under whatever lifts it. */
    BM
}
