package org.octgrader.quality;

/** Why a B-scan gets no findings. */
public enum Ungradable {
    /** Too few pixels to show a lesion. */
    TOO_SMALL("too few pixels to grade"),
    /** A blank picture, a full blink, or a retina that barely rises above the noise. */
    LOW_SIGNAL("blank, or too little signal"),
    /** Noise, a photograph, or anything else that is not a band of tissue on a dark ground. */
    NO_RETINA("no retina found"),
    /** A blink or a shadow hides much of the width. */
    OBSCURED("much of the retina is hidden, as by a blink"),
    /** The retina runs off the top or the bottom. */
    CLIPPED("the retina is cut off by the edge"),
    /** The vitreous is at the bottom. */
    UPSIDE_DOWN("upside down"),
    /** A circle round the optic disc, which shows no macula. */
    DISC_CIRCLE("a circle round the optic disc, not a macular scan"),
    /** The file says that the scan is of the optic disc or the front of the eye. */
    NOT_MACULAR("aimed at the optic disc or the front of the eye, not at the macula"),
    /** The picture holds two or more B-scans, one above or beside the other. */
    SEVERAL_BSCANS("several B-scans in one picture");

    private final String description;

    Ungradable(String description) {
        this.description = description;
    }

    /** Returns the reason in words, in lower case. */
    public String description() {
        return description;
    }
}
