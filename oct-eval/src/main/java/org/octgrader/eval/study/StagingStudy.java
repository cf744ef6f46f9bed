package org.octgrader.eval.study;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.HeldOutThreshold;
import org.octgrader.eval.metrics.MacroMean;
import org.octgrader.eval.study.StagedVolume.Prediction;
import org.octgrader.staging.ScreeningPolicy;
import org.octgrader.staging.StageFinding;

/**
 * The staging study of Leingang et al. (2023). Where every graded volume is one that the model called late, nothing is
 * known of what it missed: the study then gives {@link #screening} alone, and its other results are empty.
 */
public final class StagingStudy {
    private static final double FITTING_SHARE = 0.1;

    private final StudyOptions options;
    private final Volumes volumes;
    private final List<StageFinding> assessed;
    private final boolean onlyPositivesGraded;
    private final Map<StageFinding, Performance> findings;
    private final Map<StageFinding, MarginStudy> margins;

    private StagingStudy(List<StagedVolume> all, StudyOptions options) {
        this.options = options;
        volumes = Volumes.of(all, options);
        assessed = Arrays.stream(StageFinding.values())
                .filter(finding -> all.stream()
                        .anyMatch(volume -> volume.prediction(finding).isPresent()))
                .toList();
        onlyPositivesGraded = all.stream()
                .filter(volume -> !volume.truth().isEmpty())
                .allMatch(volume -> volume.calledLate().orElse(false));
        List<StageFinding> scored = onlyPositivesGraded ? List.of() : assessed;
        findings = Keyed.map(scored, finding -> performance(volumes, finding));
        margins = Keyed.map(scored, finding -> new MarginStudy(volumes, finding));
    }

    /** Studies volumes with the default options. */
    public static StagingStudy of(List<StagedVolume> volumes) {
        return of(volumes, StudyOptions.DEFAULTS);
    }

    /** Studies volumes, of which at least one is graded. Of the options, the resamples and the seed apply. */
    public static StagingStudy of(List<StagedVolume> volumes, StudyOptions options) {
        if (volumes.stream().allMatch(volume -> volume.truth().isEmpty())) {
            throw new IllegalArgumentException("No volume has a reference grade");
        }
        return new StagingStudy(volumes, options);
    }

    private static Performance performance(Volumes volumes, StageFinding finding) {
        return new Performance(
                volumes.grades(volume -> volume.graded(finding)),
                volumes.grades(volume -> volume.prediction(finding).map(Prediction::present)),
                volumes.all().stream()
                        .mapToDouble(volume -> probability(volume, finding))
                        .toArray(),
                volumes.bootstrap());
    }

    private static double probability(StagedVolume volume, StageFinding finding) {
        return volume.prediction(finding).map(Prediction::probability).orElse(Double.NaN);
    }

    /** Returns the options that gave these figures. */
    public StudyOptions options() {
        return options;
    }

    /** Returns the number of volumes, graded or not. */
    public int volumes() {
        return volumes.all().size();
    }

    /** Returns the number of patients. */
    public int patients() {
        return volumes.bootstrap().patients();
    }

    /** Returns whether every graded volume is one that the model called late. */
    public boolean onlyPositivesGraded() {
        return onlyPositivesGraded;
    }

    /** Returns the findings that the model gives for no volume. A late one still counts in the reference. */
    public List<StageFinding> notAssessed() {
        return Arrays.stream(StageFinding.values())
                .filter(finding -> !assessed.contains(finding))
                .toList();
    }

    /** Returns the results for each finding that the model assesses. */
    public Map<StageFinding, Performance> findings() {
        return findings;
    }

    /** Returns the mean of a metric across {@link #findings()}. */
    public MacroMean mean(Metric metric) {
        return MacroMean.over(
                findings.keySet().stream().map(StageFinding::name).toList(),
                name -> Keyed.get(findings, StageFinding.valueOf(name))
                        .get(metric)
                        .value());
    }

    /** Returns the margins of confidence for each of {@link #findings()}. */
    public Map<StageFinding, MarginStudy> margins() {
        return margins;
    }

    /** Returns late against non-late under each rule, on the volumes whose reference grades settle it. */
    public Map<LateRule, CoveredCalls> late() {
        return Keyed.map(
                onlyPositivesGraded ? List.<LateRule>of() : List.of(LateRule.values()),
                rule -> new CoveredCalls(lateBy(rule::call), volumes.count(StagedVolume::gradedLate)));
    }

    /** Returns late against non-late when each percentage of B-scans, from 0 (any one) to 100, makes a volume late. */
    public Map<Integer, BinaryConfusion> percentageSweep() {
        boolean possible = !onlyPositivesGraded
                && volumes.all().stream()
                        .anyMatch(volume -> !volume.lateBScans().isEmpty());
        return Keyed.map(
                IntStream.rangeClosed(0, possible ? 100 : -1).boxed().toList(),
                percent -> lateBy(volume -> LateRule.atLeastPercent(volume, percent)));
    }

    private BinaryConfusion lateBy(Function<StagedVolume, Optional<Boolean>> call) {
        return volumes.compare(StagedVolume::gradedLate, call).confusion();
    }

    /**
     * Returns disease against normal, scored as one minus the probability of NORMAL, with a threshold from a seeded
     * tenth of the patients; nothing where that tenth cannot hold both classes.
     */
    public Optional<HeldOutThreshold> diseaseThreshold() {
        List<StagedVolume> usable = volumes.all().stream()
                .filter(volume -> findings.containsKey(StageFinding.NORMAL)
                        && volume.graded(StageFinding.NORMAL).isPresent()
                        && volume.prediction(StageFinding.NORMAL).isPresent())
                .toList();
        boolean[] diseased = new boolean[usable.size()];
        double[] scores = new double[usable.size()];
        for (int i = 0; i < scores.length; i++) {
            diseased[i] = !usable.get(i).graded(StageFinding.NORMAL).orElseThrow();
            scores[i] = 1 - probability(usable.get(i), StageFinding.NORMAL);
        }
        List<String> patients = usable.stream().map(StagedVolume::patient).toList();
        return HeldOutThreshold.fit(patients, diseased, scores, FITTING_SHARE, options.seed());
    }

    /** Returns the PPV of each late finding that the model assesses, under a policy's least margins. */
    public Map<StageFinding, Screening> screening(ScreeningPolicy policy) {
        return Keyed.map(
                assessed.stream().filter(StageFinding::isLate).toList(),
                finding -> Screening.of(volumes, finding, policy.leastMargins().getOrDefault(finding, 0.0)));
    }

    @Override
    public String toString() {
        return "Staging of " + volumes() + " volumes: "
                + (onlyPositivesGraded
                        ? "only positives were graded, " + screening(ScreeningPolicy.PUBLISHED)
                        : "mean AUC across findings " + mean(Metric.AUC))
                + (notAssessed().isEmpty() ? "" : "; not assessed " + notAssessed());
    }
}
