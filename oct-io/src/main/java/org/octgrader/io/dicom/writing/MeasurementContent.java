package org.octgrader.io.dicom.writing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import org.octgrader.measurement.GridCentre;
import org.octgrader.measurement.Measurements;
import org.octgrader.measurement.NamedFigure;
import org.octgrader.measurement.Quantity;

/** What a Structured Report says of measurements. */
final class MeasurementContent {
    // The codes of TID 2101, by the figure's name in tables.
    private static final Map<String, Code> STANDARD = Map.of(
            "thickness_C0_um", subfield("57109-1", "Center"),
            "thickness_S1_um", subfield("57110-9", "Inner Superior"),
            "thickness_N1_um", subfield("57111-7", "Inner Nasal"),
            "thickness_I1_um", subfield("57112-5", "Inner Inferior"),
            "thickness_T1_um", subfield("57113-3", "Inner Temporal"),
            "thickness_S2_um", subfield("57114-1", "Outer Superior"),
            "thickness_N2_um", subfield("57115-8", "Outer Nasal"),
            "thickness_I2_um", subfield("57116-6", "Outer Inferior"),
            "thickness_T2_um", subfield("57117-4", "Outer Temporal"));

    private MeasurementContent() {}

    private static Code subfield(String loinc, String name) {
        return new Code(loinc, "LN", "Macular Grid." + name + " Subfield Thickness");
    }

    static Content of(Measurements measurements) {
        String centre = measurements.centredOn() == GridCentre.FOVEA ? "the fovea" : "the middle of the scan";
        Content content = Content.container(Code.IMAGING_MEASUREMENTS)
                .contains(Content.text(
                        Code.COMMENT,
                        "Thickness is from the ILM to Bruch's membrane. The grid is centred on " + centre + "."));
        measurements.figures().all().forEach(figure -> content.contains(figure(figure)));
        measurements.warnings().forEach(warning -> content.contains(Content.text(Code.WARNING, warning)));
        return content;
    }

    private static Content figure(NamedFigure figure) {
        Code name = STANDARD.getOrDefault(figure.column(), Code.own(figure.column(), figure.title()));
        Quantity quantity = figure.quantity();
        if (!quantity.isMeasured()) {
            return Content.unknownNumber(name)
                    .property(Content.text(
                            Code.COMMENT, "Not measured: " + quantity.reason().orElseThrow()));
        }
        double rounded = new BigDecimal(quantity.value().getAsDouble(), new MathContext(4)).doubleValue();
        Content number = Content.number(name, rounded, figure.unit());
        long percent = Math.round(100 * quantity.coverage());
        return percent < 100
                ? number.property(Content.number(
                        Code.own("coverage", "Share of its region that was measured"), (double) percent, "%"))
                : number;
    }
}
