package org.octgrader.cli.scans;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.octgrader.cli.common.Outputs;
import org.octgrader.commands.SpacingOption;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.DicomExport;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.io.OctImages;
import org.octgrader.quality.BScanFinder;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.SeriesInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        mixinStandardHelpOptions = true,
        description =
                "Writes the B-scans of a scan file as pictures, DICOM or NIfTI, by default with no patient details.")
public final class ExportCommand implements Callable<Integer> {
    enum Format {
        PNG,
        TIFF,
        RAW,
        DICOM,
        NIFTI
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
            paramLabel = "png|tiff|raw|dicom|nifti",
            description =
                    "A PNG for each B-scan (the default), one TIFF of all, one TIFF of their raw values as floats,"
                            + " DICOM Ophthalmic Tomography with its localizer, or NIfTI.")
    private Format format = Format.PNG;

    @Option(names = "--series", paramLabel = "N", description = "Exports only this series, as 'oct info' numbers them.")
    private @Nullable Integer only;

    @Option(names = "--photographs", description = "Also writes the localizer and other fundus pictures.")
    private boolean photographs;

    @Option(
            names = "--eye",
            paramLabel = "OD|OS",
            description = "The eye, where the file does not say. DICOM needs it.")
    private @Nullable Laterality eye;

    @Option(names = "--patient", description = "Names the patient and the time of the scan in DICOM.")
    private boolean identify;

    @Mixin
    private SpacingOption stated;

    @Override
    public Integer call() throws IOException {
        OctFile file = OctFiles.open(path);
        List<Integer> numbers =
                only == null ? file.series().stream().map(SeriesInfo::series).toList() : List.of(only);
        requireEmptyTarget();
        PrintWriter err = spec.commandLine().getErr();
        int written = 0;
        try (Outputs outputs = new Outputs(spec.commandLine().getOut(), List.of())) {
            for (int number : numbers) {
                OctVolume volume =
                        BScanFinder.isolate(format == Format.RAW ? file.readWithRawValues(number) : file.read(number));
                write(
                        volume.assuming(stated.spacing(), null, eye),
                        numbers.size() == 1 ? out : out.resolve("series-" + number),
                        outputs);
                volume.warnings()
                        .forEach(warning -> err.println("oct: " + path + ", series " + number + ": " + warning));
                written += volume.bScans().size();
            }
            if (photographs) {
                writePngs(
                        only == null ? file.photographs() : file.photographs(only),
                        out.resolve("photographs"),
                        "%d.png",
                        outputs);
            }
            outputs.commit();
        }
        err.println("Wrote " + written + " B-scans to " + out);
        return 0;
    }

    // Pictures left from another scan would be read back as part of this one.
    private void requireEmptyTarget() throws IOException {
        if (Files.exists(out)
                && !(Files.isDirectory(out) && Files.isReadable(out) && PathUtils.isEmptyDirectory(out))) {
            throw new UnsupportedInputException(
                    out.toString(), "exists and is not an empty folder", "Name a new folder");
        }
    }

    private void write(OctVolume volume, Path folder, Outputs outputs) throws IOException {
        switch (format) {
            case TIFF -> outputs.write(folder.resolve("volume.tif"), draft -> OctImages.writeTiff(volume, draft));
            case RAW -> outputs.write(folder.resolve("raw.tif"), draft -> OctImages.writeRawTiff(volume, draft));
            case NIFTI -> outputs.stream(folder.resolve("volume.nii.gz"), bytes -> OctImages.writeNifti(volume, bytes));
            case DICOM -> {
                DicomExport dicom = identify ? DicomExport.identified(volume) : DicomExport.of(volume);
                outputs.stream(folder.resolve("volume.dcm"), dicom::writeVolume);
                if (volume.localizer().isPresent()) {
                    outputs.stream(folder.resolve("localizer.dcm"), dicom::writeLocalizer);
                }
            }
            case PNG ->
                writePngs(
                        volume.bScans().stream()
                                .map(scan -> new Photograph(List.of(scan.image())))
                                .toList(),
                        folder,
                        "bscan-%04d.png",
                        outputs);
        }
    }

    // Deflating takes longer than decoding, so each core takes a picture; they are saved in order.
    private static void writePngs(List<Photograph> pictures, Path folder, String name, Outputs outputs)
            throws IOException {
        int batch = 8 * Runtime.getRuntime().availableProcessors();
        for (int index = 0; index < pictures.size(); ) {
            List<Photograph> next = pictures.subList(index, Math.min(pictures.size(), index + batch));
            for (byte[] png : next.parallelStream().map(ExportCommand::png).toList()) {
                outputs.write(
                        folder.resolve(String.format(Locale.ROOT, name, index++)), draft -> Files.write(draft, png));
            }
        }
    }

    private static byte[] png(Photograph picture) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            OctImages.writePng(picture, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
