package org.octgrader.annotate;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.io.LabelTables;
import org.octgrader.labels.LabelTable;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;

/** A folder of small synthetic scans, and a server on it. */
abstract class ServedFolder {
    @TempDir
    Path outside;

    Path folder;
    AnnotationServer server;
    Client coordinator;

    @BeforeEach
    void makeFolder() throws IOException {
        folder = Files.createDirectory(outside.resolve("scans of 100% ?#"));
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

    static byte[] png(BScan scan) throws IOException {
        BufferedImage image = new BufferedImage(scan.width(), scan.height(), BufferedImage.TYPE_BYTE_GRAY);
        image.getRaster().setDataElements(0, 0, scan.width(), scan.height(), scan.image().toArray());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, "png", bytes);
        return bytes.toByteArray();
    }

    static byte[] png(int seed) throws IOException {
        return png(volume(seed, 1).bScans().get(0));
    }

    void addPicture(String path, int seed) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.write(folder.resolve(path), png(seed));
    }

    void addVolume(String path, int seed, int bScans) throws IOException {
        Path pictures = Files.createDirectories(folder.resolve(path));
        List<BScan> scans = volume(seed, bScans).bScans();
        for (int i = 0; i < bScans; i++) {
            Files.write(pictures.resolve(i + ".png"), png(scans.get(i)));
        }
    }

    Path table(String name) {
        return folder.resolve("oct-annotate").resolve(name);
    }

    LabelTable exported(String name) throws Exception {
        coordinator.post("export");
        return LabelTables.read(table(name));
    }
}
