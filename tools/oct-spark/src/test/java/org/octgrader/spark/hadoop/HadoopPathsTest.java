package org.octgrader.spark.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.io.OctFiles;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.OctVolume;

class HadoopPathsTest {
    @Test
    void theReadersWorkOnAHadoopFileSystemAndCannotWriteToIt(@TempDir Path folder) throws IOException {
        OctVolume volume = TestScans.volume(3, 40, 30);
        Path local = HeyexXmlFiles.write(Files.createDirectory(folder.resolve("50% #1?")), volume);
        Configuration configuration = new Configuration();
        configuration.set(
                "fs.viewfs.mounttable.unit.link./scans", folder.toUri().toString());

        Path root = HadoopPaths.of("viewfs://unit/scans", configuration);
        Path listed = OctFiles.scanFiles(root.resolve("x/../50% #1?")).get(0);
        Path xml = HadoopPaths.of(listed.toUri(), configuration);

        assertThat(xml.toString()).isEqualTo("viewfs://unit/scans/50% #1?/" + local.getFileName());
        assertThat(root.relativize(xml).toString()).isEqualTo("50% #1?/" + local.getFileName());
        assertThat(Files.readAllBytes(xml)).isEqualTo(Files.readAllBytes(local));
        assertThat(TestScans.images(OctFiles.read(xml))).isEqualTo(TestScans.images(OctFiles.read(local)));
        assertThatThrownBy(() -> OctFiles.read(root.resolve("gone.e2e"))).hasMessageContaining("does not exist");
        assertThatThrownBy(() -> Files.write(xml, new byte[0])).isInstanceOf(ReadOnlyFileSystemException.class);
    }
}
