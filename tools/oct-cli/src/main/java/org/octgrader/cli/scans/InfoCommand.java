package org.octgrader.cli.scans;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.octgrader.cli.common.Outputs;
import org.octgrader.commands.SpacingOption;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.scan.SeriesInfo;
import org.octgrader.scan.Spacing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "info",
        mixinStandardHelpOptions = true,
        description = "Lists the series in scan files, without decoding their pixels.")
public final class InfoCommand implements Callable<Integer> {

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

    @Mixin
    private SpacingOption stated;

    @Override
    public Integer call() throws IOException {
        try (Outputs outputs = new Outputs(spec.commandLine().getOut(), paths)) {
            Writer out = outputs.text(json == null ? Outputs.STANDARD_OUTPUT : json);
            for (Path path : paths) {
                OctFile file = OctFiles.open(path);
                for (SeriesInfo series : file.series()) {
                    SeriesListing listing = new SeriesListing(path, file.format(), withStatedSpacing(series), identify);
                    out.write(json == null ? listing.text() : listing.json() + "\n");
                }
            }
            outputs.commit();
        }
        return 0;
    }

    private SeriesInfo withStatedSpacing(SeriesInfo series) {
        Spacing spacing = series.spacing().completedBy(stated.spacing());
        return new SeriesInfo(
                series.series(),
                series.bScans(),
                series.width(),
                series.height(),
                spacing,
                series.details(),
                series.warnings());
    }
}
