package org.octgrader.annotate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.octgrader.annotate.storage.Digests;
import org.octgrader.io.OctFiles;
import org.octgrader.labels.LabelRow;
import org.octgrader.scan.OctVolume;
import org.octgrader.testing.SharedFiles;

class VendorFilesTest extends ServedFolder {
    @Test
    void realFilesAreGradedAndTheExportKeepsTheirSpacingAndDevice() throws Exception {
        Path samples = SharedFiles.require("formats/samples");
        List<String> files = List.of("circle.vol", "cut-down.E2E", "cut-down.fda", "heyex-xml", "line.vol");
        PathUtils.copyDirectory(samples.resolve("heyex-xml"), Files.createDirectory(folder.resolve("heyex-xml")));
        for (String name : files) {
            if (Files.isRegularFile(samples.resolve(name))) {
                Files.copy(samples.resolve(name), folder.resolve(name));
            }
        }
        start();
        coordinator.addGrader("A").gradeAll();

        List<OctVolume> exported = exported("training.csv").rows().stream()
                .map(LabelRow::key)
                .filter(key -> key.bScan().orElse(-1) == 0)
                .map(key -> OctFiles.read(table(key.image()), key.series().orElseThrow()))
                .toList();
        Function<OctVolume, Object> essence = volume -> List.of(Digests.of(volume), volume.spacing(), volume.vendor());
        assertThat(exported)
                .map(essence)
                .containsExactlyElementsOf(files.stream()
                        .flatMap(name -> OctFiles.readAll(samples.resolve(name)).stream())
                        .map(essence)
                        .toList());
    }
}
