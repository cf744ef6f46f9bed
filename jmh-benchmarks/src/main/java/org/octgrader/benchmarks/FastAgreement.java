package org.octgrader.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Label;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;
import org.octgrader.result.Grading;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Vendor;
import org.octgrader.staging.Staging;

/**
 * Fails when fast mode does not give the exact mode's calls and stages: {@code FastAgreement FOLDER}. The folder's
 * pictures of each size are stacked in name order, 19 to a volume, and are taken to be the bundle's own make.
 */
public final class FastAgreement {
    private static final int STACK = 19;

    private FastAgreement() {}

    public static void main(String[] arguments) {
        List<OctVolume> volumes = stacks(Path.of(arguments[0]));
        List<Grading> exact = grade(volumes, false);
        List<Grading> fast = grade(volumes, true);
        Limits limits = new Limits();
        for (BiomarkerModel.Output output :
                Bundle.embedded().manifest().biomarkers().outputs()) {
            BinaryConfusion calls = BinaryConfusion.of(calls(exact, output.label()), calls(fast, output.label()));
            if (calls.kappa().isPresent()) {
                String counts = String.format(
                        Locale.ROOT,
                        "Kappa of %s, with %d positives, %d lost and %d gained",
                        output.label(),
                        calls.positives(),
                        calls.falseNegatives(),
                        calls.falsePositives());
                limits.atLeast(counts, calls.kappa().getAsDouble(), 0.98);
            }
        }
        System.out.println("     Stages: "
                + exact.stream()
                        .collect(Collectors.groupingBy(
                                grading -> grading.staging().stage(), Collectors.counting())));
        int otherStage = 0;
        int otherConfidence = 0;
        for (int i = 0; i < volumes.size(); i++) {
            Staging truth = exact.get(i).staging();
            Staging guess = fast.get(i).staging();
            otherStage += guess.stage() == truth.stage() ? 0 : 1;
            otherConfidence += guess.confident() == truth.confident() ? 0 : 1;
        }
        limits.atMost("Of " + volumes.size() + " stacks, those with another stage", otherStage, 0);
        System.out.println("     Confident in one mode alone: " + otherConfidence);
        limits.exit();
    }

    private static List<OctVolume> stacks(Path folder) {
        Map<String, List<BScan>> bySize = OctFiles.scanFiles(folder).stream()
                .flatMap(file -> OctFiles.read(file).bScans().stream())
                .collect(Collectors.groupingBy(scan -> scan.width() + "x" + scan.height()));
        List<OctVolume> stacks = new ArrayList<>();
        for (List<BScan> scans : bySize.values()) {
            for (int from = 0; from < scans.size(); from += STACK) {
                stacks.add(OctVolume.builder(scans.subList(from, Math.min(scans.size(), from + STACK)))
                        .vendor(Vendor.HEIDELBERG)
                        .build());
            }
        }
        return stacks;
    }

    private static List<Grading> grade(List<OctVolume> volumes, boolean fast) {
        try (OctGrader grader = OctGrader.builder().fast(fast).build()) {
            long start = System.nanoTime();
            List<Grading> gradings = volumes.stream().map(grader::gradeAsync).toList().stream()
                    .map(CompletableFuture::join)
                    .toList();
            System.out.printf(
                    Locale.ROOT,
                    "     %s mode: %d B-scans in %.1f s%n",
                    fast ? "Fast" : "Exact",
                    gradings.stream()
                            .mapToInt(grading -> grading.biomarkers().gradableCount())
                            .sum(),
                    (System.nanoTime() - start) / 1e9);
            return gradings;
        }
    }

    private static boolean[] calls(List<Grading> gradings, Label biomarker) {
        List<BScanGrade> grades = gradings.stream()
                .flatMap(grading -> grading.biomarkers().bScans().stream())
                .filter(BScanGrade::isGradable)
                .toList();
        boolean[] calls = new boolean[grades.size()];
        IntStream.range(0, calls.length)
                .forEach(i -> calls[i] = grades.get(i).finding(biomarker).isPresent());
        return calls;
    }
}
