package org.octgrader.fuzz;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.octgrader.bundle.Bundle;
import org.octgrader.io.DicomExport;
import org.octgrader.io.Results;
import org.octgrader.io.array.NiftiWriter;
import org.octgrader.io.testing.ArrayFiles;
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
import org.octgrader.io.testing.ZipFiles;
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

    // A 12-bit ramp of 8 x 8, as OpenJPEG encodes it.
    private static final String DEEP_JPEG_2000 =
            "/0//UQApAAAAAAAIAAAACAAAAAAAAAAAAAAACAAAAAgAAAAAAAAAAAABCwEB/1IADAAAAAEAAAQEAAH/XAAEQGD/ZAAlAAFDcmVh"
                    + "dGVkIGJ5IE9wZW5KUEVHIHZlcnNpb24gMi41LjT/kAAKAAAAAAA9AAH/k9/gsBIrAwsLE+S5L4U/OFCCoRT/VnHDc30kzjC9vXJj"
                    + "PurEavNMOjl9iy72V6G//9k=";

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
                List.of(
                        picture("tiff"),
                        TiffFiles.write(IMAGES, false, 1, 6),
                        TiffFiles.write(IMAGES, true, 16, 1),
                        TiffFiles.lzw(TestScans.buffered(IMAGES.get(0)), false),
                        TiffFiles.lzw(new BufferedImage(11, 8, BufferedImage.TYPE_3BYTE_BGR), true));
            case NIFTI -> {
                ByteArrayOutputStream exported = new ByteArrayOutputStream();
                NiftiWriter.write(TINY, exported);
                yield List.of(
                        exported.toByteArray(),
                        ArrayFiles.nifti2(TINY),
                        ArrayFiles.nifti1(TINY, ByteOrder.BIG_ENDIAN),
                        ArrayFiles.gzip(exported.toByteArray()));
            }
            case METAIMAGE -> List.of(ArrayFiles.mha(TINY, false), ArrayFiles.mha(TINY, true));
            case NPY ->
                List.of(
                        ArrayFiles.npy(TINY),
                        ArrayFiles.npy("<f4", true, "6, 10", ArrayFiles.voxels(TINY)),
                        ArrayFiles.npy(">u2", false, "8, 5, 3", ArrayFiles.voxels(TINY)));
            case ZIP ->
                List.of(
                        ZipFiles.of(Map.of("a/1.png", picture("png"), "a/2.png", picture("png"))),
                        ZipFiles.of(Map.of(
                                "a.mhd",
                                ArrayFiles.metaImageHeader(TINY, "ElementDataFile = a.raw"),
                                "a.raw",
                                ArrayFiles.voxels(TINY))),
                        ZipFiles.of(Map.of("DICOMDIR", DicomBuilder.index("A\\B"), "A/B", dicom().get(0))));
            case DICOMDIR -> {
                Files.write(Files.createDirectories(folder.resolve("A")).resolve("B"), dicom().get(0));
                yield List.of(DicomBuilder.index("A\\B"), DicomBuilder.index("A\\B", "A\\C"));
            }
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

    private static List<byte[]> dicom() throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (String syntax : List.of("", ".1", ".2", ".1.99")) {
            files.add(DicomBuilder.of(TINY).toArray(DicomBuilder.IMPLICIT + syntax));
        }
        files.add(DicomBuilder.of(TINY).pixels(16, 12, new byte[480]).toArray(DicomBuilder.EXPLICIT));
        files.add(DicomBuilder.of(TINY)
                .fragments(List.of(picture("jpeg"), picture("jpeg"), picture("jpeg")))
                .toArray(DicomBuilder.IMPLICIT + ".4.50"));
        files.add(DicomBuilder.of(TINY)
                .fragments(IMAGES.stream()
                        .map(image -> DicomBuilder.rle(image.toArray()))
                        .toList())
                .toArray(DicomBuilder.IMPLICIT + ".5"));
        files.add(DicomBuilder.of(TINY)
                .pixels(16, 12, new byte[480])
                .text(0x00080005, "CS", "ISO 2022 IR 100\\ISO 2022 IR 87")
                .text(0x00100010, "PN", "\033$B;n83\033(B^\033-Fa")
                .text(0x0020000D, "UI", "2.25.2")
                .text(0x00281050, "DS", "100")
                .text(0x00281051, "DS", "900")
                .text(0x00281052, "DS", "-9")
                .text(0x00281053, "DS", "2")
                .toArray(DicomBuilder.EXPLICIT));
        files.add(DicomBuilder.of(TestScans.volume(1, 8, 8))
                .pixels(16, 12, new byte[0])
                .fragments(List.of(Base64.getDecoder().decode(DEEP_JPEG_2000)))
                .toArray(DicomBuilder.IMPLICIT + ".4.90"));
        ByteArrayOutputStream exported = new ByteArrayOutputStream();
        DicomExport.identified(TINY).writeVolume(exported);
        files.add(exported.toByteArray());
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
