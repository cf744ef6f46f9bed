package org.octgrader.fuzz;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.octgrader.bundle.Bundle;
import org.octgrader.cohort.archive.Manifest;
import org.octgrader.io.DicomExport;
import org.octgrader.io.LabelTables;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.io.Results;
import org.octgrader.io.array.NiftiWriter;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Spacing;
import org.octgrader.train.torch.Safetensors;

/** The parsers that this project wrote. Whatever the bytes, each gives a result or an InputException. */
enum Parser {
    VOL,
    E2E,
    TOPCON,
    BIOPTIGEN,
    DICOM,
    CIRRUS,
    MAT,
    HEYEX_XML,
    PICTURE,
    TIFF,
    NIFTI,
    METAIMAGE,
    NPY,
    ZIP,
    DICOMDIR,
    LABELS,
    MANIFEST,
    RESULT,
    BUNDLE,
    SAFETENSORS;

    /** Reads all that can be read of the bytes. The folder is the one that {@link Seeds#of} was given. */
    void parse(byte[] content, Path folder) throws IOException {
        switch (this) {
            case CIRRUS -> {
                // Its name is its only header, so the first line stands for that.
                String name = new String(content, StandardCharsets.ISO_8859_1).split("\n", 2)[0];
                readAll(OctFiles.open(content, name));
            }
            case HEYEX_XML -> readAll(OctFiles.open(Files.write(folder.resolve("export.xml"), content)));
            case DICOMDIR -> readAll(OctFiles.open(Files.write(folder.resolve("DICOMDIR"), content)));
            // What is read from these goes into the writers, which must take whatever a file states.
            case DICOM, NIFTI -> export(readAll(OctFiles.open(content, "scan")));
            case LABELS -> LabelTables.read(Files.write(folder.resolve("table.csv"), content));
            case MANIFEST -> Manifest.forEachRow(Files.write(folder.resolve("table.csv"), content), row -> {});
            case RESULT -> Results.toJson(Results.fromJson(new String(content, StandardCharsets.UTF_8)));
            case BUNDLE -> {
                Files.write(folder.resolve("bundle.json"), content);
                Bundle.draft(folder);
            }
            case SAFETENSORS -> {
                Safetensors weights = Safetensors.open(Files.write(folder.resolve("weights"), content));
                weights.size("w", 1);
                weights.values("w", 2);
            }
            default -> readAll(OctFiles.open(content, "scan"));
        }
    }

    private static OctFile readAll(OctFile file) {
        for (int series = 0; series < file.series().size(); series++) {
            file.readWithRawValues(series);
            file.readBScans(series, List.of(0));
        }
        file.photographs();
        return file;
    }

    private static void export(OctFile file) throws IOException {
        OctVolume volume = file.read(0).assuming(Spacing.UNKNOWN, null, Laterality.OD);
        DicomExport.identified(volume).writeVolume(OutputStream.nullOutputStream());
        NiftiWriter.write(volume, OutputStream.nullOutputStream());
    }
}
