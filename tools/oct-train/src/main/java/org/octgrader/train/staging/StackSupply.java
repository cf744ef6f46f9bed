package org.octgrader.train.staging;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.StagerModel;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.inference.OctGrader;
import org.octgrader.inference.Precision;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.staging.StageFinding;
import org.octgrader.train.biomarkers.HarmlessChange;
import org.octgrader.train.biomarkers.Predictions;
import org.octgrader.train.data.Augmentation;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.LabelledScans;

/**
 * Runs the first stage once over a table, and keeps the latents. Where the ensemble was trained on this very table, each
 * patient is graded by the member that never saw them; the whole ensemble would look better than it is.
 */
final class StackSupply implements AutoCloseable {
    private static final int AUGMENTED_LOOKS = 3;

    /** The stacks of each part of the split. */
    record Parts(Stacks training, Stacks validation, Stacks test) {}

    private record Volume(int fold, Stack stack) {}

    private final LabelledScans table;
    private final Split split;
    private final FirstStage firstStage;
    private final Predictions ensemble;
    private final boolean byHeldOutMember;
    private final Map<Integer, OctGrader> graders = new HashMap<>();

    StackSupply(LabelledScans table, FirstStage firstStage, Bundle bundle, boolean byHeldOutMember, int threads) {
        this.table = table;
        this.firstStage = firstStage;
        this.byHeldOutMember = byHeldOutMember;
        split = new Split(table.folds());
        ensemble = new Predictions(bundle, Precision.AUTO, threads);
    }

    /** Returns the table's labelled volumes, or where it has none, stacks assembled from its B-scans. */
    Parts parts(List<Example> bScans, StagerModel.Kind kind) {
        int least = kind == StagerModel.Kind.VOLUME_3D ? VolumeClassifier.CENTRAL_SLICES : 2;
        List<Volume> volumes = table.volumes(SliceLabels.NAMES, (labels, volume) -> {
            List<Slice> slices = slices(volume, labels.fold());
            return slices.size() < least
                    ? null
                    : new Volume(labels.fold(), new Stack(slices, labels.labels(), labels.patient(), 0, null, false));
        });
        if (!volumes.isEmpty()) {
            return new Parts(
                    real(volumes, split::trains), real(volumes, split::validates), real(volumes, split::tests));
        }
        // Rows with no patient have no held-out member, and cannot be grouped into eyes.
        List<AssembledStacks.Source> sources =
                table.inFolds(bScans).stream().map(this::source).toList();
        return new Parts(
                assembled(sources, split::trains),
                assembled(sources, split::validates),
                assembled(sources, split::tests));
    }

    @Override
    public void close() {
        graders.values().forEach(OctGrader::close);
    }

    /** Test stacks show only real pictures and their mirror images. */
    private AssembledStacks.Source source(Example example) {
        List<BScan> looks = new ArrayList<>(List.of(example.scan()));
        if (split.tests(example.fold())) {
            looks.add(HarmlessChange.MIRRORED.apply(example.scan()));
        } else {
            SplittableRandom random = new SplittableRandom(example.fingerprint().hashCode());
            boolean healthy = SliceLabels.of(example, StageFinding.NORMAL) == 1;
            while (looks.size() <= AUGMENTED_LOOKS) {
                looks.add(Augmentation.of(example.scan(), healthy, random));
            }
        }
        OctGrader grader = grader(example.fold());
        var pending = looks.stream()
                .map(look -> grader.gradeAsync(OctVolume.of(List.of(look))))
                .toList();
        var grades = pending.stream()
                .map(result -> result.join().biomarkers().bScans().get(0))
                .toList();
        return new AssembledStacks.Source(example, firstStage.slices(looks, grades));
    }

    /** Files are read side by side, but LibTorch's guards and our map of graders are for one thread at a time. */
    private synchronized List<Slice> slices(OctVolume volume, int fold) {
        return firstStage.slices(
                volume.bScans(), grader(fold).grade(volume).biomarkers().bScans());
    }

    private OctGrader grader(int fold) {
        return graders.computeIfAbsent(
                byHeldOutMember ? fold : Example.NONE,
                member -> (member == Example.NONE ? ensemble : ensemble.member(member)).grader(true));
    }

    private Stacks real(List<Volume> volumes, IntPredicate folds) {
        List<Stack> stacks = volumes.stream()
                .filter(volume -> folds.test(volume.fold()))
                .map(Volume::stack)
                .toList();
        if (stacks.isEmpty()) {
            throw tooFew("gradable, labelled volumes");
        }
        return new RealVolumes(stacks);
    }

    private Stacks assembled(List<AssembledStacks.Source> sources, IntPredicate folds) {
        AssembledStacks stacks = new AssembledStacks(sources.stream()
                .filter(source ->
                        folds.test(source.example().fold()) && !source.looks().isEmpty())
                .toList());
        if (!stacks.canBeAssembled()) {
            throw tooFew("healthy and diseased B-scans");
        }
        return stacks;
    }

    private MalformedInputException tooFew(String what) {
        return new MalformedInputException(
                table.source(),
                "lacks " + what + " for training, validation or testing",
                "Add some from more patients, in every fold");
    }
}
