package org.octgrader.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;
import org.octgrader.io.testing.BioptigenFiles;
import org.octgrader.io.testing.CirrusFiles;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.io.testing.MatFiles;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;

/** Whatever a format does to orientation and grey levels, the model must get the same eye. */
class EveryFormatTest {
    private static final SyntheticRetina EYE = SyntheticRetina.of(1, Biomarker.SRF);

    @TempDir
    Path folder;

    @Test
    void fluidIsFoundOnTheSameBScan() throws IOException {
        // A Duke file always has layer boundaries.
        OctVolume drawn = EYE.volume(3);
        Boundary surface = Boundary.copyOf("ILM", "ILM", new float[drawn.width()]);
        OctVolume volume = drawn.toBuilder(drawn.bScans().stream()
                        .map(scan -> BScan.builder(scan.image())
                                .spacing(scan.spacing())
                                .boundary(surface)
                                .build())
                        .toList())
                .build();
        OctVolume cirrus = EYE.volume(3, 512, 1024);
        List<Path> files = List.of(
                write("a.vol", VolFiles.write(volume)),
                write("a.e2e", E2eFile.write(volume)),
                write("a.fda", TopconFile.fda(volume).toArray()),
                write("a.fds", TopconFile.fds(volume).toArray()),
                write("a.OCT", BioptigenFiles.write(volume)),
                write("a.mat", MatFiles.write(volume, true)),
                write("a.dcm", DicomBuilder.of(volume).toArray(DicomBuilder.EXPLICIT)),
                write(CirrusFiles.name(cirrus), CirrusFiles.write(cirrus)),
                HeyexXmlFiles.write(Files.createDirectory(folder.resolve("xml")), volume));
        try (OctGrader grader = OctGrader.create()) {
            for (Path file : files) {
                Grading result = grader.grade(OctFiles.read(file));
                assertThat(result.biomarkers().gradableCount()).as("%s", file).isEqualTo(3);
                assertThat(result.biomarkers().bScansWith(Biomarker.SRF))
                        .as("%s", file)
                        .hasValue(List.of(1));
            }
        }
    }

    private Path write(String name, byte[] content) throws IOException {
        return Files.write(folder.resolve(name), content);
    }
}
