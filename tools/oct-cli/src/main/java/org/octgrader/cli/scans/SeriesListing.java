package org.octgrader.cli.scans;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.SeriesInfo;
import org.octgrader.scan.Spacing;

/**
 * What {@code oct info} says of one series.
 *
 * @param identify whether it names the patient and the time of the scan
 */
record SeriesListing(Path path, String format, SeriesInfo series, boolean identify) {
    private static final int FORMAT_VERSION = 1;

    String text() {
        Spacing spacing = series.spacing();
        List<String> lines = new ArrayList<>(List.of(
                path + " (" + format + "), " + series,
                "  spacing: A-scans " + spacing.aScan() + ", depth " + spacing.depth() + ", B-scans "
                        + spacing.bScan()));
        identity()
                .forEach((key, value) ->
                        value.ifPresent(known -> lines.add("  " + key.replace('_', ' ') + ": " + known)));
        series.warnings().forEach(warning -> lines.add("  warning: " + warning));
        // Text from a file is not to steer the terminal.
        return lines.stream()
                .map(line -> line.replaceAll("\\p{Cc}", " ") + System.lineSeparator())
                .collect(Collectors.joining());
    }

    /** Returns one line. An object mapper would take longer to set up than the file does to list. */
    String json() throws IOException {
        ScanDetails details = series.details();
        StringWriter line = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(line)) {
            json.writeStartObject();
            json.writeNumberField("format_version", FORMAT_VERSION);
            json.writeStringField("image", path.toString());
            json.writeStringField("format", format);
            json.writeNumberField("series", series.series());
            json.writeNumberField("bscans", series.bScans());
            json.writeNumberField("width", series.width());
            json.writeNumberField("height", series.height());
            json.writeStringField("laterality", orNull(details.laterality()));
            json.writeStringField("pattern", orNull(details.pattern()));
            json.writeStringField("region", orNull(details.region()));
            json.writeStringField("order", details.order().name());
            json.writeStringField("vendor", orNull(details.vendor()));
            json.writeStringField("device", orNull(details.device()));
            writeAxes(
                    json,
                    "spacing_mm",
                    axis -> axis.millimetres().isPresent() ? axis.millimetres().getAsDouble() : null);
            writeAxes(json, "spacing_origin", axis -> axis.origin().name());
            for (Map.Entry<String, Optional<?>> detail : identity().entrySet()) {
                json.writeStringField(detail.getKey(), orNull(detail.getValue()));
            }
            json.writeFieldName("warnings");
            json.writeArray(
                    series.warnings().toArray(String[]::new),
                    0,
                    series.warnings().size());
            json.writeEndObject();
        }
        return line.toString();
    }

    private void writeAxes(JsonGenerator json, String name, Function<Distance, @Nullable Object> value)
            throws IOException {
        json.writeObjectFieldStart(name);
        json.writePOJOField("ascan", value.apply(series.spacing().aScan()));
        json.writePOJOField("depth", value.apply(series.spacing().depth()));
        json.writePOJOField("bscan", value.apply(series.spacing().bScan()));
        json.writeEndObject();
    }

    private Map<String, Optional<?>> identity() {
        ScanDetails details = series.details();
        Map<String, Optional<?>> values = new LinkedHashMap<>();
        if (identify) {
            values.put("time", details.acquisitionTime().map(AcquisitionTime::toIsoString));
            values.put("patient_id", details.patient().flatMap(Patient::id));
            values.put("given_name", details.patient().flatMap(Patient::givenName));
            values.put("family_name", details.patient().flatMap(Patient::familyName));
            values.put("birth_date", details.patient().flatMap(Patient::birthDate));
            values.put("sex", details.patient().flatMap(Patient::sex));
        }
        return values;
    }

    private static @Nullable String orNull(Optional<?> value) {
        return value.map(Object::toString).orElse(null);
    }
}
