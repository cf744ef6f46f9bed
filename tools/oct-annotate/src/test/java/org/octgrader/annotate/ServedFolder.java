package org.octgrader.annotate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.io.LabelTables;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;

/** A folder of small synthetic scans, and a server on it. */
abstract class ServedFolder {
    @TempDir
    Path outside;

    Path folder;
    AnnotationServer server;
    Client coordinator;

    @BeforeEach
    void makeFolder() throws IOException {
        folder = Files.createDirectory(outside.resolve("scans of 100% ? a&b#"));
    }

    @AfterEach
    void stop() throws IOException {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    void start(UnaryOperator<AnnotationServer.Builder> options) throws IOException {
        stop();
        server = options.apply(AnnotationServer.on(folder)).start();
        coordinator = Client.coordinatorOf(server);
    }

    void start() throws IOException {
        start(options -> options);
    }

    Client afterRestart(Client before) {
        return new Client(server.coordinatorLink(), before.token(), before.api());
    }

    static OctVolume volume(int seed, int bScans) {
        return SyntheticRetina.of(seed).volume(bScans, 48, 40);
    }

    byte[] png(int seed) throws IOException {
        Path file = Pictures.save(picture(seed), outside.resolve("picture.png"));
        byte[] content = Files.readAllBytes(file);
        Files.delete(file);
        return content;
    }

    static GreyImage picture(int seed) {
        return volume(seed, 1).bScans().get(0).image();
    }

    void addPicture(String path, int seed) {
        Pictures.save(picture(seed), folder.resolve(path));
    }

    void addVolume(String path, int seed, int bScans) {
        List<BScan> scans = volume(seed, bScans).bScans();
        for (int i = 0; i < bScans; i++) {
            Pictures.save(scans.get(i).image(), folder.resolve(path).resolve(i + ".png"));
        }
    }

    Path table(String name) {
        return folder.resolve("oct-annotate").resolve(name);
    }

    /** Returns the labels that a row marks, in alphabetical order. */
    static List<String> marked(LabelRow row) {
        return row.values().keySet().stream()
                .filter(label -> row.values().get(label) == 1)
                .sorted()
                .toList();
    }

    LabelTable exported(String name) throws Exception {
        coordinator.post("export");
        return LabelTables.read(table(name));
    }
}
