package org.octgrader.measurement;

import java.util.OptionalDouble;

/** A value for each A-scan of a raster: the retina as seen from the front. Immutable. */
public final class EnFaceMap {
    /** What the values are. */
    public enum Kind {
        /** From the ILM to Bruch's membrane, in micrometres. */
        THICKNESS("µm"),
        /** How far drusen lift the pigment epithelium, in micrometres. */
        DRUSEN("µm"),
        /** The brightness below Bruch's membrane, in percent of that above it. Atrophy lets more light through. */
        LIGHT_BELOW_RPE("%"),
        /** The mean grey level just above Bruch's membrane, in which vessels cast their shadows. */
        SHADOWS("grey"),
        /** 1 where a biomarker lies, and 0 where it does not. */
        LESION("");

        private final String unit;

        Kind(String unit) {
            this.unit = unit;
        }

        /** Returns the symbol of the unit, which is empty for a lesion. */
        public String unit() {
            return unit;
        }
    }

    private final Kind kind;
    private final String title;
    private final RasterLayout layout;
    private final float[] values;

    /** Copies a value for each column, line after line; NaN is not measured. */
    public EnFaceMap(Kind kind, String title, RasterLayout layout, float[] values) {
        if (values.length != layout.columns() * layout.lines()) {
            throw new IllegalArgumentException(values.length + " values do not fill " + layout);
        }
        this.kind = kind;
        this.title = title;
        this.layout = layout;
        this.values = values.clone();
    }

    /** Returns what the values are. */
    public Kind kind() {
        return kind;
    }

    /** Returns the map's name in words; for a lesion, its label. */
    public String title() {
        return title;
    }

    /** Returns where the values lie. */
    public RasterLayout layout() {
        return layout;
    }

    /** Returns the value of the A-scan nearest to a place, or nothing where that was not scanned or not measured. */
    public OptionalDouble at(FundusPoint place) {
        long column = Math.round(layout.columnAt(place));
        long line = Math.round(layout.lineAt(place));
        boolean scanned = column >= 0 && column < layout.columns() && line >= 0 && line < layout.lines();
        float value = scanned ? values[(int) (line * layout.columns() + column)] : Float.NaN;
        return Float.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Returns the values line after line, NaN where not measured. The caller owns the array. */
    public float[] toArray() {
        return values.clone();
    }

    @Override
    public String toString() {
        return "EnFaceMap[" + title + ", " + layout.columns() + " x " + layout.lines() + "]";
    }
}
