package org.octgrader.cli.scans;

import org.jspecify.annotations.Nullable;
import org.octgrader.measure.FirstBScan;
import org.octgrader.measure.Measurer;
import org.octgrader.measurement.GridCentre;
import org.octgrader.scan.Laterality;
import picocli.CommandLine.Option;

/** The options of the commands that measure single eyes. */
final class MeasurerOptions {
    @Option(
            names = "--centre",
            paramLabel = "fovea|scan",
            description = "Where the grid lies. By default on the fovea, or on the scan where none is found.")
    GridCentre centre = GridCentre.FOVEA;

    @Option(names = "--eye", paramLabel = "OD|OS", description = "The eye, where a file does not say.")
    @Nullable
    Laterality eye;

    @Option(
            names = "--first-bscan",
            paramLabel = "inferior|superior",
            description = "Where a horizontal raster starts, where a file does not say.")
    @Nullable
    FirstBScan first;

    @Option(names = "--find-boundaries", description = "Find every boundary, even where the file holds its own.")
    boolean find;

    Measurer measurer() {
        Measurer measurer = Measurer.create().centredOn(centre);
        measurer = first == null ? measurer : measurer.firstBScan(first);
        return find ? measurer.ignoringFileBoundaries() : measurer;
    }
}
