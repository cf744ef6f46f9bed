package org.octgrader.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Make;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.host.SharedWork;
import org.octgrader.logits.Ensemble;
import org.octgrader.quality.BScanFinder;
import org.octgrader.quality.Guard;
import org.octgrader.quality.PictureChecks;
import org.octgrader.quality.QualityIndex;
import org.octgrader.quality.RetinaBand;
import org.octgrader.quality.Ungradable;
import org.octgrader.resampling.Frame;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.scan.BScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.StageRules;
import org.octgrader.staging.VolumeFinding;

/** Grades one volume: its B-scans side by side, then the stager's classifiers side by side, then the rules. */
final class GradingJob {
    /** A GPU needs many B-scans at once to be busy; a processor core is fastest with one, which fits its cache. */
    private static final int GPU_BATCH = 16;

    private final Engine engine;
    private final Manifest manifest;
    private final Make make;
    private final BiomarkerModel model;
    private final GradingSettings settings;
    private final OctVolume volume;
    private final Region stored;
    private final Region region;
    private final PictureChecks pictures;
    private final ProgressListener listener;
    private final Cancellation cancellation;

    // Each task writes its own elements, and they are read only after all tasks have ended.
    private final BScanGrade[] grades;
    private final @Nullable Slice[] slices;
    private final Map<StageFinding, VolumeFinding> findings = new ConcurrentHashMap<>();
    private int done;

    GradingJob(
            Engine engine,
            GradingSettings settings,
            OctVolume volume,
            ProgressListener listener,
            Cancellation cancellation) {
        this.engine = engine;
        this.settings = settings;
        this.volume = volume;
        stored = Region.of(volume.bScans().get(0).image());
        region = BScanFinder.find(volume);
        pictures = new PictureChecks(volume);
        this.listener = listener;
        this.cancellation = cancellation;
        manifest = engine.bundle().manifest();
        make = Make.of(volume.details());
        model = manifest.biomarkersFor(make);
        grades = new BScanGrade[volume.bScans().size()];
        slices = new Slice[grades.length];
    }

    Grading run(Provenance provenance) {
        pass(settings.fast(), this::report);
        if (isTooCloseForFastMode()) {
            pass(false, count -> {});
        }
        return result(provenance);
    }

    /** Where the dropout runs fall on both sides of a threshold, the members that were skipped could tip the stage. */
    private boolean isTooCloseForFastMode() {
        return settings.fast() && findings.values().stream().anyMatch(VolumeFinding::runsDisagree);
    }

    private void pass(boolean fast, IntConsumer progress) {
        int size = engine.device().isCuda() && engine.ensemble().takesBatches() ? GPU_BATCH : 1;
        int batches = (grades.length + size - 1) / size;
        SharedWork.forEach(batches, batches, batch -> {
            int from = batch * size;
            int to = Math.min(grades.length, from + size);
            gradeBScans(from, to, fast);
            progress.accept(to - from);
        });
        classify();
    }

    private void gradeBScans(int from, int to, boolean fast) {

        List<Integer> gradable = new ArrayList<>();
        List<BScan> scans = new ArrayList<>();
        List<RetinaBand> bands = new ArrayList<>();
        List<Frame> frames = new ArrayList<>();
        for (int index = from; index < to; index++) {
            BScan scan = region.cut(volume.bScans().get(index));
            RetinaBand band = RetinaBand.locate(scan.image());
            Optional<Ungradable> fault = settings.guarded() ? Guard.check(volume, band) : Optional.empty();
            if (fault.isPresent()) {
                grades[index] = new BScanGrade(Map.of(), fault, QualityIndex.of(band.image()));
            } else {
                gradable.add(index);
                scans.add(scan);
                bands.add(band);
                pictures.add(index, band);
                frames.add(model.input().frame(scan, band));
            }
        }
        List<Prediction> predictions = frames.isEmpty()
                ? List.of()
                : engine.ensemble()
                        .predict(frames.stream().map(Frame::picture).toList(), fast ? model : null, cancellation);

        Engine.Stager stager = engine.stager();
        for (int i = 0; i < gradable.size(); i++) {
            int index = gradable.get(i);
            double[] means = Ensemble.meanLogits(predictions.get(i).logits());
            grades[index] = BScanGrade.of(
                    new Findings(model, stored, region, frames.get(i).unframing()).of(predictions.get(i)),
                    Optional.empty(),
                    QualityIndex.of(bands.get(i).image()));
            if (stager != null && grades.length > 1) {
                slices[index] = stager.encoder().encode(scans.get(i), bands.get(i), means, grades[index], cancellation);
            }
        }
    }

    private synchronized void report(int count) {
        done += count;
        listener.graded(done, grades.length);
    }

    private void classify() {
        Engine.Stager stager = engine.stager();
        List<Slice> stack = Arrays.stream(slices).filter(Objects::nonNull).toList();
        if (stager == null || stack.size() < stager.classifiers().leastSlices()) {
            return;
        }
        List<StagerModel.Classifier> classifiers = stager.classifiers().assessed();
        SharedWork.forEach(classifiers.size(), classifiers.size(), index -> {
            StagerModel.Classifier classifier = classifiers.get(index);
            findings.put(
                    classifier.finding(),
                    stager.classifiers().classify(classifier, stack, settings.seed(), cancellation));
        });
    }

    private Grading result(Provenance provenance) {
        VolumeBiomarkers biomarkers = new VolumeBiomarkers(
                List.of(grades),
                model.outputs().stream().map(BiomarkerModel.Output::rule).toList());
        List<Set<StageFinding>> classes = findings.isEmpty()
                ? List.of()
                : Arrays.stream(slices).map(this::assessedClasses).toList();
        ScanNotices notices = ScanNotices.of(volume, region, pictures, biomarkers, manifest);
        StageRules rules =
                new StageRules(biomarkers, findings, notices.coverage(), notices.doubts(), settings.assumeAmd());
        Engine.Stager stager = engine.stager();
        return new Grading(
                volume.series(),
                biomarkers,
                rules.stage(
                        classes,
                        stager == null
                                ? "the bundle has no stager"
                                : stager.model().evidence() + checkOnThisMake()),
                notices.warnings(),
                manifest.calibration(make).isPresent()
                        ? provenance.calibratedFor(make.toString(), model.evidence())
                        : provenance,
                Optional.of(region).filter(part -> !part.equals(stored)));
    }

    private String checkOnThisMake() {
        return manifest.stagerCheck(make)
                .filter(check -> check.passes() && make.isSpecific())
                .map(check -> "; since then it passed a check on " + make + " volumes, with " + check.wrongPatients()
                        + " wrong of " + check.confidentPatients() + " confidently staged patients")
                .orElse("");
    }

    private Set<StageFinding> assessedClasses(@Nullable Slice slice) {
        return slice == null
                ? Set.of()
                : slice.classes().stream().filter(findings::containsKey).collect(Collectors.toSet());
    }
}
