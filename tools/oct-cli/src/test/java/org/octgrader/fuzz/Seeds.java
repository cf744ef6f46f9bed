package org.octgrader.fuzz;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.octgrader.bundle.Bundle;
import org.octgrader.io.Results;
import org.octgrader.io.testing.BioptigenFiles;
import org.octgrader.io.testing.CirrusFiles;
import org.octgrader.io.testing.DicomBuilder;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.io.testing.Jpeg2000Encoder;
import org.octgrader.io.testing.MatFiles;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.io.testing.TiffFiles;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.io.testing.VolFiles;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.testing.Gradings;

/** Sound inputs for each parser. They are tiny, so that most changes fall on headers and not on pixels. */
final class Seeds {
    private static final OctVolume TINY = TestScans.volume(3, 10, 8);
    private static final List<GreyImage> IMAGES = TestScans.images(TINY);
    // JPEG 2000 needs this much.
    private static final OctVolume SMALL = TestScans.volume(2, 36, 34);

    private Seeds() {}

    /** Also puts into the folder what the inputs refer to. */
    static List<byte[]> of(Parser parser, Path folder) throws IOException {
        return switch (parser) {
            case VOL -> List.of(VolFiles.write(TINY));
            case E2E ->
                List.of(
                        E2eFile.write(TINY, TestScans.volume(1, 6, 8)),
                        new E2eFile()
                                .addVolume(1, 1, TINY)
                                .add(1, 1, 1, 2, 10012, E2eFile.alignment(1.5, -2, 0.1))
                                .toArray());
            case TOPCON ->
                List.of(TopconFile.fds(TINY).toArray(), TopconFile.fda(SMALL).toArray());
            case BIOPTIGEN ->
                List.of(
                        BioptigenFiles.write(TINY),
                        BioptigenFiles.write(TestScans.images(TestScans.volume(6, 10, 8)), 3));
            case DICOM -> dicom();
            case CIRRUS ->
                List.of(new Packer(240)
                        .at(0)
                        .text(CirrusFiles.name(TINY) + "\n")
                        .toArray());
            case MAT -> List.of(MatFiles.write(TINY, false), MatFiles.write(TINY, true));
            case HEYEX_XML -> List.of(Files.readAllBytes(HeyexXmlFiles.write(folder, TINY)));
            case PICTURE ->
                List.of(
                        picture("png"),
                        picture("jpeg"),
                        picture("bmp"),
                        Jpeg2000Encoder.encode(TestScans.images(SMALL).get(0), 30));
            case TIFF ->
                List.of(picture("tiff"), TiffFiles.write(IMAGES, false, 1, 6), TiffFiles.write(IMAGES, true, 16, 1));
            case LABELS ->
                texts(
                        "image,series,bscan,patient,fold,grader,gradable,SRF,MNV,note\na.png,0,1,p,2,g,true,1,0.5,x\n",
                        "Title\r\nImage;Patient ID;Drusen\r\n\"a;b\";NA;12,5 %\r\n'=c;q;yes\r\n");
            case MANIFEST -> texts("""
                        path,patient,eye,date,series
                        a.vol,p,OD,2021-03-04,0
                        b\\c,q,left,13/03/2021 9:30,
                        d,r,,4 Mar 2021,
                        """);
            case RESULT -> texts(Results.toJson(new GradedScan("scan", Gradings.withFluid())));
            case BUNDLE -> List.of(manifestOfEmptyGraphs(folder));
            case SAFETENSORS -> {
                String index = "{\"w\":{\"dtype\":\"F32\",\"shape\":[1,2],\"data_offsets\":[0,8]}}";
                yield List.of(
                        new Packer().i64(index.length()).text(index).f32(1, 2).toArray());
            }
        };
    }

    private static List<byte[]> dicom() {
        List<byte[]> files = new ArrayList<>();
        for (String syntax : List.of("", ".1", ".2", ".1.99")) {
            files.add(DicomBuilder.of(TINY).toArray(DicomBuilder.IMPLICIT + syntax));
        }
        files.add(DicomBuilder.of(TINY).pixels(16, 12, new byte[480]).toArray(DicomBuilder.EXPLICIT));
        files.add(DicomBuilder.of(TINY)
                .fragments(List.of(picture("jpeg"), picture("jpeg"), picture("jpeg")))
                .toArray(DicomBuilder.IMPLICIT + ".4.50"));
        return files;
    }

    private static byte[] manifestOfEmptyGraphs(Path folder) throws IOException {
        Bundle.embedded().write(folder);
        for (String graph : Bundle.embedded().manifest().graphFiles()) {
            Files.write(folder.resolve(graph), new byte[0]);
        }
        return Files.readAllBytes(folder.resolve("bundle.json"));
    }

    private static byte[] picture(String format) {
        return TestScans.encode(TestScans.buffered(IMAGES.get(0)), format);
    }

    private static List<byte[]> texts(String... texts) {
        return Stream.of(texts)
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList();
    }
}
