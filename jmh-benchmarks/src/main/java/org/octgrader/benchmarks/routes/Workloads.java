package org.octgrader.benchmarks.routes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.octgrader.benchmarks.support.Scans;
import org.octgrader.bundle.Bundle;
import org.octgrader.io.LabelTables;
import org.octgrader.io.OctFiles;
import org.octgrader.labels.LabelRow;
import org.octgrader.quality.Guard;
import org.octgrader.quality.RetinaBand;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.OctVolume;

/** Writes the files and bundles that every route is given: {@code Workloads FOLDER KERMANY_LABELS.csv}. */
public final class Workloads {
    private Workloads() {}

    public static void main(String[] arguments) throws IOException {
        System.setProperty("org.bytedeco.javacpp.maxPhysicalBytes", "0");
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        Path labels = Path.of(arguments[1]);
        OctVolume diseased = realBScans(labels, diagnosis -> !diagnosis.equals("NORMAL"));
        Scans.write(realBScans(labels, "NORMAL"::equals), folder.resolve("healthy-49.e2e"));
        Scans.write(diseased, folder.resolve("diseased-49.e2e"));
        for (int count : new int[] {1, 3, 49}) {
            Scans.write(
                    OctVolume.of(diseased.bScans().subList(0, count)), folder.resolve("diseased-" + count + ".vol"));
        }
        for (int count : new int[] {19, 128}) {
            Scans.write(Scans.topcon(count), folder.resolve("drawn-" + count + ".fda"));
        }
        writeIfAbsent(folder.resolve("embedded"), Bundle::embedded);
        writeIfAbsent(folder.resolve("stager"), SeededBundles::stager);
        writeIfAbsent(folder.resolve("ensemble"), SeededBundles::ensemble);
    }

    /** Draws 49 gradable B-scans of one size, from any patients. */
    private static OctVolume realBScans(Path labels, Predicate<String> diagnosis) {
        List<LabelRow> rows = new ArrayList<>(LabelTables.read(labels).rows());
        Collections.shuffle(rows, new Random(1));
        return OctVolume.of(rows.stream()
                .filter(row -> diagnosis.test(row.notes().getOrDefault("class", "")))
                .map(row -> OctFiles.read(labels.resolveSibling(row.key().image())))
                .filter(picture -> picture.width() == 512 && picture.height() == 496 && isGradable(picture))
                .map(picture -> BScan.builder(band(picture).image())
                        // eyepy cannot open an .e2e file that has no boundary.
                        .boundary(Boundary.copyOf("ILM", "ILM", new float[512]))
                        .build())
                .limit(49)
                .toList());
    }

    private static boolean isGradable(OctVolume picture) {
        return Guard.check(picture, band(picture)).isEmpty();
    }

    /** Its image has black padding, as a device's file does, where the exported picture has white. */
    private static RetinaBand band(OctVolume picture) {
        return RetinaBand.locate(picture.bScans().get(0).image());
    }

    private static void writeIfAbsent(Path target, Supplier<Bundle> bundle) {
        if (!Files.exists(target)) {
            bundle.get().write(target);
        }
    }
}
