package org.octgrader.measurement;

/** The nine zones of the ETDRS grid: circles 1, 3 and 6 mm across, whose two rings are cut along the diagonals. */
public enum EtdrsZone {
    /** The central millimetre. */
    C0("central"),
    /** Towards the nose, from 0.5 to 1.5 mm out. */
    N1("inner nasal"),
    /** Towards the nose, from 1.5 to 3 mm out. */
    N2("outer nasal"),
    /** Above the centre, from 0.5 to 1.5 mm out. */
    S1("inner superior"),
    /** Above the centre, from 1.5 to 3 mm out. */
    S2("outer superior"),
    /** Towards the temple, from 0.5 to 1.5 mm out. */
    T1("inner temporal"),
    /** Towards the temple, from 1.5 to 3 mm out. */
    T2("outer temporal"),
    /** Below the centre, from 0.5 to 1.5 mm out. */
    I1("inner inferior"),
    /** Below the centre, from 1.5 to 3 mm out. */
    I2("outer inferior");

    private final String description;

    EtdrsZone(String description) {
        this.description = description;
    }

    /** Returns the name in words, in lower case. */
    public String description() {
        return description;
    }
}
