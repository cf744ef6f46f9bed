package org.octgrader.cli;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.io.OctImages;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.SeriesInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        mixinStandardHelpOptions = true,
        description = "Writes the B-scans of a scan file as pictures, with no patient details.")
final class ExportCommand implements Callable<Integer> {
    enum Format {
        PNG,
        TIFF,
        RAW
    }

    @FunctionalInterface
    private interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "PATH", description = "A scan file, a picture, or a folder that forms one scan.")
    private Path path;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "A new or empty folder. Several series each get a folder in it.")
    private Path out;

    @Option(
            names = "--format",
            paramLabel = "png|tiff|raw",
            description =
                    "A PNG for each B-scan (the default), one TIFF of all, or one TIFF of their raw values as floats.")
    private Format format = Format.PNG;

    @Option(names = "--series", paramLabel = "N", description = "Exports only this series, as 'oct info' numbers them.")
    private @Nullable Integer only;

    @Option(names = "--photographs", description = "Also writes the localizer and other fundus pictures.")
    private boolean photographs;

    @Override
    public Integer call() throws IOException {
        OctFile file = OctFiles.open(path);
        List<Integer> numbers =
                only == null ? file.series().stream().map(SeriesInfo::series).toList() : List.of(only);
        requireEmptyTarget();
        for (int number : numbers) {
            OctVolume volume = format == Format.RAW ? file.readWithRawValues(number) : file.read(number);
            Path folder = numbers.size() == 1 ? out : out.resolve("series-" + number);
            write(volume, folder);
            PrintWriter err = spec.commandLine().getErr();
            volume.warnings().forEach(warning -> err.println("oct: " + path + ", series " + number + ": " + warning));
            err.println("Wrote " + volume.bScans().size() + " B-scans to " + folder);
        }
        if (photographs) {
            List<Photograph> all = only == null ? file.photographs() : file.photographs(only);
            for (int index = 0; index < all.size(); index++) {
                Photograph photograph = all.get(index);
                save(
                        out.resolve("photographs").resolve(index + ".png"),
                        stream -> OctImages.writePng(photograph, stream));
            }
        }
        return 0;
    }

    // Pictures left from another scan would be read back as part of this one.
    private void requireEmptyTarget() throws IOException {
        boolean empty = !Files.exists(out);
        if (Files.isDirectory(out)) {
            try (Stream<Path> entries = Files.list(out)) {
                empty = entries.findAny().isEmpty();
            }
        }
        if (!empty) {
            throw new UnsupportedInputException(
                    out.toString(), "exists and is not an empty folder", "Name a new folder");
        }
    }

    private void write(OctVolume volume, Path folder) throws IOException {
        switch (format) {
            case TIFF -> save(folder.resolve("volume.tif"), stream -> OctImages.writeTiff(volume, stream));
            case RAW -> save(folder.resolve("raw.tif"), stream -> OctImages.writeRawTiff(volume, stream));
            case PNG -> {
                // Deflating takes longer than decoding, so each core takes a picture; they are saved in order.
                int batch = 8 * Runtime.getRuntime().availableProcessors();
                List<BScan> bScans = volume.bScans();
                for (int start = 0; start < bScans.size(); start += batch) {
                    int index = start;
                    for (ByteArrayOutputStream png :
                            bScans.subList(start, Math.min(bScans.size(), start + batch)).parallelStream()
                                    .map(ExportCommand::png)
                                    .toList()) {
                        save(folder.resolve(String.format(Locale.ROOT, "bscan-%04d.png", index++)), png::writeTo);
                    }
                }
            }
        }
    }

    private static ByteArrayOutputStream png(BScan scan) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            OctImages.writePng(scan.image(), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }

    private void save(Path file, Content content) throws IOException {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
        } catch (IOException e) {
            throw new UnsupportedInputException(
                    out.toString(), "cannot be created", "Name a folder that you may write to", e);
        }
        try (OutputStream stream =
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW))) {
            content.writeTo(stream);
        }
    }
}
