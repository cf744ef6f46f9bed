package org.octgrader.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.io.results.JsonText;
import org.octgrader.scan.AcquisitionTime;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Patient;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.SeriesInfo;
import org.octgrader.scan.Spacing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "info",
        mixinStandardHelpOptions = true,
        description = "Lists the series in scan files, without decoding their pixels.")
final class InfoCommand implements Callable<Integer> {
    private static final int FORMAT_VERSION = 1;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A scan file, a picture, or a folder that forms one scan.")
    private List<Path> paths;

    @Option(
            names = "--json",
            paramLabel = "FILE",
            description = "Writes a JSON line for each series; - is standard output.")
    private @Nullable Path json;

    @Option(
            names = "--patient",
            description = "Also shows the patient and the time of the scan, which identify a person.")
    private boolean identify;

    @Override
    public Integer call() throws IOException {
        try (Output output = Output.open(
                json == null ? Path.of("-") : json, spec.commandLine().getOut(), paths)) {
            for (Path path : paths) {
                OctFile file = OctFiles.open(path);
                for (SeriesInfo series : file.series()) {
                    output.writer()
                            .write(
                                    json == null
                                            ? text(path, file, series)
                                            : JsonText.of(json(path, file, series)) + "\n");
                }
            }
            output.commit();
        }
        return 0;
    }

    private String text(Path path, OctFile file, SeriesInfo series) {
        Spacing spacing = series.spacing();
        List<String> lines = new ArrayList<>(List.of(
                path + " (" + file.format() + "), " + series,
                "  spacing: A-scans " + spacing.aScan() + ", depth " + spacing.depth() + ", B-scans "
                        + spacing.bScan()));
        identity(series.details())
                .forEach((key, value) ->
                        value.ifPresent(known -> lines.add("  " + key.replace('_', ' ') + ": " + known)));
        series.warnings().forEach(warning -> lines.add("  warning: " + warning));
        // Text from a file is not to steer the terminal.
        return lines.stream()
                .map(line -> line.replaceAll("\\p{Cc}", " ") + System.lineSeparator())
                .collect(Collectors.joining());
    }

    private ObjectNode json(Path path, OctFile file, SeriesInfo series) {
        ScanDetails details = series.details();
        ObjectNode line = JsonNodeFactory.instance
                .objectNode()
                .put("format_version", FORMAT_VERSION)
                .put("image", path.toString())
                .put("format", file.format())
                .put("series", series.series())
                .put("bscans", series.bScans())
                .put("width", series.width())
                .put("height", series.height())
                .put("laterality", orNull(details.laterality()))
                .put("pattern", orNull(details.pattern()))
                .put("region", orNull(details.region()))
                .put("order", details.order().name())
                .put("vendor", orNull(details.vendor()))
                .put("device", orNull(details.device()));
        putDistance(line, "ascan", series.spacing().aScan());
        putDistance(line, "depth", series.spacing().depth());
        putDistance(line, "bscan", series.spacing().bScan());
        identity(details).forEach((key, value) -> line.put(key, orNull(value)));
        series.warnings().forEach(line.putArray("warnings")::add);
        return line;
    }

    private Map<String, Optional<?>> identity(ScanDetails details) {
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

    private static void putDistance(ObjectNode line, String axis, Distance distance) {
        ObjectNode millimetres = line.withObjectProperty("spacing_mm").putNull(axis);
        distance.millimetres().ifPresent(value -> millimetres.put(axis, value));
        line.withObjectProperty("spacing_origin").put(axis, distance.origin().name());
    }

    private static @Nullable String orNull(Optional<?> value) {
        return value.map(Object::toString).orElse(null);
    }
}
