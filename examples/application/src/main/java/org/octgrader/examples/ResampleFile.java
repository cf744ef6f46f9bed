package org.octgrader.examples;

import java.nio.file.Path;
import org.octgrader.io.OctFiles;
import org.octgrader.resampling.Filter;
import org.octgrader.resampling.Resampler;

/** Brings a scan to 570 x 512 pixels with one of OpenCV's filters. */
public final class ResampleFile {
    private ResampleFile() {}

    public static void main(String[] args) {
        System.out.println(Resampler.toSize(570, 512, Filter.AREA).resample(OctFiles.read(Path.of(args[0]))));
    }
}
