package org.octgrader.train.staging;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.grading.BScanGrade;
import org.octgrader.inference.OctGrader;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.train.biomarkers.ExampleGrader;
import org.octgrader.train.biomarkers.FoldModels;
import org.octgrader.train.biomarkers.HarmlessChange;
import org.octgrader.train.data.Augmentation;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.LabelledScans;
import org.octgrader.train.data.LabelledVolume;
import org.octgrader.train.data.Sample;

/**
 * Runs the first stage once over a table, and keeps the latents. Where the ensemble was trained on this very table, each
 * patient is graded by a model that never saw them; the whole ensemble would look better than it is.
 */
final class StackSupply {
    private static final int FAINT_LOOKS = 4;

    private record Volume(int fold, Stack stack) {}

    private final String source;
    private final FirstStage firstStage;
    private final ExampleGrader ensemble;
    private final boolean heldOut;
    private final Map<Integer, OctGrader> graders = new HashMap<>();
    private final List<Volume> volumes = new ArrayList<>();
    private final List<AssembledStacks.Source> sources = new ArrayList<>();

    private StackSupply(String source, FirstStage firstStage, ExampleGrader ensemble, boolean heldOut) {
        this.source = source;
        this.firstStage = firstStage;
        this.ensemble = ensemble;
        this.heldOut = heldOut;
    }

    /** Takes the table's labelled volumes, or where it has none, its B-scans to assemble stacks from. */
    static StackSupply of(
            LabelledScans table, List<Example> bScans, FirstStage firstStage, ExampleGrader ensemble, boolean heldOut) {
        StackSupply supply = new StackSupply(table.source(), firstStage, ensemble, heldOut);
        try {
            supply.volumes.addAll(table.volumes(SliceLabels.NAMES, supply::volume));
            if (supply.isAssembled()) {
                // Rows with no patient have no held-out model, and cannot be grouped into eyes.
                table.inFolds(bScans).stream()
                        .map(supply::source)
                        .filter(source -> !source.looks().isEmpty())
                        .forEach(supply.sources::add);
            }
            return supply;
        } finally {
            supply.graders.values().forEach(OctGrader::close);
        }
    }

    boolean isAssembled() {
        return volumes.isEmpty();
    }

    /** Returns the stacks of some folds. */
    Stacks in(IntPredicate folds) {
        if (isAssembled()) {
            AssembledStacks stacks = new AssembledStacks(sources.stream()
                    .filter(source -> folds.test(source.example().fold()))
                    .toList());
            if (!stacks.canBeAssembled()) {
                throw tooFew("healthy and diseased B-scans");
            }
            return stacks;
        }
        List<Stack> stacks = volumes.stream()
                .filter(volume -> folds.test(volume.fold()))
                .map(Volume::stack)
                .toList();
        if (stacks.isEmpty()) {
            throw tooFew("gradable, labelled volumes");
        }
        return new RealVolumes(stacks);
    }

    private AssembledStacks.Source source(Example example) {
        List<BScan> scans = new ArrayList<>(List.of(example.scan(), HarmlessChange.MIRRORED.apply(example.scan())));
        int plain = scans.size();
        List<List<Float>> labels = new ArrayList<>(Collections.nCopies(plain, example.labels()));
        SplittableRandom random = new SplittableRandom(example.fingerprint().hashCode());
        Augmentation augmentation = new Augmentation(SliceLabels.COLUMNS);
        for (int look = 0; look < FAINT_LOOKS; look++) {
            Sample sample = augmentation.part(example, random);
            scans.add(sample.scan());
            labels.add(IntStream.range(0, sample.labels().length)
                    .mapToObj(i -> sample.labels()[i])
                    .toList());
        }
        List<BScanGrade> grades = ExampleGrader.each(grader(example.fold()), scans);
        return new AssembledStacks.Source(
                example,
                IntStream.range(0, scans.size())
                        .filter(i -> grades.get(i).isGradable())
                        .mapToObj(i -> new AssembledStacks.Look(
                                firstStage.slice(scans.get(i), grades.get(i)),
                                SliceLabels.of(labels.get(i)),
                                i >= plain))
                        .toList());
    }

    /** Files are read side by side, but LibTorch's guards and our map of graders are for one thread at a time. */
    private synchronized @Nullable Volume volume(LabelledVolume labels, OctVolume volume) {
        List<BScanGrade> grades =
                grader(labels.fold()).grade(volume).biomarkers().bScans();
        // Ungradable B-scans are left out, as the grader leaves them out.
        List<Slice> slices = IntStream.range(0, grades.size())
                .filter(i -> grades.get(i).isGradable())
                .mapToObj(i -> firstStage.slice(volume.bScans().get(i), grades.get(i)))
                .toList();
        return slices.size() < firstStage.leastSlices()
                ? null
                : new Volume(
                        labels.fold(), new Stack(slices, labels.labels(), labels.patient(), 0, false, null, false));
    }

    private OctGrader grader(int patientsFold) {
        return graders.computeIfAbsent(
                heldOut ? patientsFold : Example.NONE,
                fold -> (fold == Example.NONE ? ensemble : ensemble.with(FoldModels.without(fold, ensemble.bundle())))
                        .open(true));
    }

    private MalformedInputException tooFew(String what) {
        return new MalformedInputException(
                source,
                "lacks " + what + " for training, validation or testing",
                "Add some from more patients, in every fold");
    }
}
