package org.octgrader.io.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.octgrader.io.OctFiles;
import org.octgrader.io.OctImages;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;

/** Writes what was read from a file in forms that Python opens, for the cross-check. Takes the file and a folder. */
public final class VolumeDump {
    private VolumeDump() {}

    public static void main(String[] arguments) throws IOException {
        OctVolume volume = OctFiles.open(Path.of(arguments[0])).readWithRawValues(0);
        Path folder = Path.of(arguments[1]);
        OctImages.writeTiff(volume, folder.resolve("display.tif"));
        OctImages.writeRawTiff(volume, folder.resolve("raw.tif"));
        Files.write(
                folder.resolve("ilm.txt"),
                volume.bScans().stream()
                        .map(bScan -> bScan.boundary("ILM")
                                .map(line -> Arrays.toString(line.toArray()).replaceAll("[\\[\\],]", ""))
                                .orElse("NaN"))
                        .toList());
        Spacing spacing = volume.spacing();
        Files.write(
                folder.resolve("spacing.txt"),
                Stream.of(spacing.aScan(), spacing.depth(), spacing.bScan())
                        .map(distance -> String.valueOf(distance.millimetres().orElse(Double.NaN)))
                        .toList());
    }
}
