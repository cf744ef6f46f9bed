package org.octgrader.eval.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.Grades;
import org.octgrader.eval.metrics.MacroMean;
import org.octgrader.eval.metrics.MultiClassConfusion;
import org.octgrader.eval.metrics.MultiLabelMatch;
import org.octgrader.labels.LabelTable;

/** A model's stored predictions, scored against reference grades. Where an image has several graders, they vote. */
public final class Evaluation {
    private final StudyOptions options;
    private final int images;
    private final int patients;
    private final Map<String, Performance> labels;
    private final List<String> notAssessed;
    private final MultiLabelMatch match;
    private final List<GroupCounts> groups;
    private final Optional<MultiClassConfusion> kermanyBenchmark;
    private final Optional<StagingStudy> staging;
    private final Map<String, AucComparison> comparisons;
    private final List<StudyWarning> warnings;

    Evaluation(
            GradeTable grades,
            Function<String, Grades> vote,
            Predictions predictions,
            Optional<Predictions> rival,
            Bootstrap bootstrap,
            StudyOptions options,
            Warnings found) {
        this.options = options;
        List<GradedImage> cases = grades.images();
        List<String> graded = grades.table().labels();
        List<String> assessed = graded.stream().filter(predictions::assesses).toList();
        if (assessed.isEmpty()) {
            throw new UnsupportedInputException(
                    predictions.table().source(),
                    "has no probability for " + String.join(", ", graded) + " on a graded image",
                    "Give grades for the labels that the model assesses, on images that it can grade");
        }
        Predictions.Aligned model = predictions.on(cases);
        Map<String, Grades> reference = Keyed.mapInParallel(assessed, vote);
        Map<String, Grades> calls = Keyed.mapInParallel(assessed, model::calls);
        images = (int) model.rows().stream().filter(Optional::isPresent).count();
        patients = bootstrap.patients();
        labels = Keyed.mapInParallel(
                assessed,
                label -> new Performance(
                        Keyed.get(reference, label), Keyed.get(calls, label), model.scores(label), bootstrap));
        notAssessed = graded.stream().filter(label -> !assessed.contains(label)).toList();
        match = MultiLabelMatch.of(List.copyOf(reference.values()), List.copyOf(calls.values()));
        groups = GroupCounts.of(cases, options.groupColumn(), calls);
        kermanyBenchmark = KermanyBenchmark.score(cases, predictions);
        staging = options.volumes() ? StagedVolumes.study(grades, predictions, options) : Optional.empty();
        comparisons = rival.map(other -> compare(cases, reference, model, other, bootstrap))
                .orElse(Map.of());
        if (rival.isPresent() && patients < cases.size()) {
            found.add(
                    grades.table(),
                    "some patients have several cases, which DeLong's test takes to be independent: go by the"
                            + " interval of the difference");
        }
        warnings = found.list();
    }

    private static Map<String, AucComparison> compare(
            List<GradedImage> cases,
            Map<String, Grades> reference,
            Predictions.Aligned first,
            Predictions second,
            Bootstrap bootstrap) {
        List<String> shared =
                reference.keySet().stream().filter(second::assesses).toList();
        if (shared.isEmpty()) {
            throw new UnsupportedInputException(
                    second.table().source(),
                    "has no probability for " + String.join(", ", reference.keySet()) + " on a graded image",
                    "Compare two models that assess the same label");
        }
        Predictions.Aligned aligned = second.on(cases);
        return Keyed.mapInParallel(
                shared,
                label -> AucComparison.of(
                        Keyed.get(reference, label), first.scores(label), aligned.scores(label), bootstrap));
    }

    /** Scores predictions with the default options. */
    public static Evaluation of(LabelTable predictions, LabelTable truth) {
        return of(predictions, truth, StudyOptions.DEFAULTS);
    }

    /**
     * Scores predictions. The truth's paths start at its {@link LabelTable#source()}; those of the predictions start
     * at the working directory or at their own table. Where no two paths lead to the same file, they are matched by
     * their ends. Whatever is left over is in {@link #warnings()}.
     *
     * @throws org.octgrader.errors.InputException if no image or no label is in both tables, if duplicate rows differ,
     *     or if the truth holds probabilities
     */
    public static Evaluation of(LabelTable predictions, LabelTable truth, StudyOptions options) {
        return of(predictions, Optional.empty(), truth, options);
    }

    /** Scores the first predictions as {@link #of} does, and sets their AUCs against the second's in {@link #comparisons}. */
    public static Evaluation comparing(LabelTable first, LabelTable second, LabelTable truth, StudyOptions options) {
        return of(first, Optional.of(second), truth, options);
    }

    private static Evaluation of(
            LabelTable predictions, Optional<LabelTable> rival, LabelTable truth, StudyOptions options) {
        Warnings warnings = new Warnings();
        GradeTable all = GradeTable.of(truth, options, warnings);
        Predictions matched = Predictions.match(predictions, all, options, warnings);
        GradeTable scored = all.with(all.images().stream()
                .filter(image -> matched.row(image).isPresent())
                .toList());
        Optional<Predictions> second = rival.map(table -> Predictions.match(table, all, options, warnings));
        return new Evaluation(
                scored, scored::majority, matched, second, scored.bootstrap(options, warnings), options, warnings);
    }

    /** Returns the options that gave these figures. */
    public StudyOptions options() {
        return options;
    }

    /** Returns the number of graded images that have a prediction. */
    public int images() {
        return images;
    }

    /** Returns the number of patients that the intervals resample; a file with no patient counts as one. */
    public int patients() {
        return patients;
    }

    /** Returns the results for each graded label that the model assesses, in the order of the grades' columns. */
    public Map<String, Performance> labels() {
        return labels;
    }

    /** Returns the results for one of {@link #labels()}. */
    public Performance label(String label) {
        return Keyed.get(labels, label);
    }

    /** Returns the graded labels for which the model gives no probability. No figure includes them. */
    public List<String> notAssessed() {
        return notAssessed;
    }

    /** Returns the mean of a metric across {@link #labels()}. */
    public MacroMean mean(Metric metric) {
        return MacroMean.over(labels.keySet(), name -> label(name).get(metric).value());
    }

    /** Returns how often all of {@link #labels()} are right at once. */
    public MultiLabelMatch match() {
        return match;
    }

    /** Returns the calls counted by {@link StudyOptions#groupColumn()}; empty where the grades lack that column. */
    public List<GroupCounts> groups() {
        return groups;
    }

    /** Returns {@code kermany_class} against {@code class}, where both are given. It is a score and no diagnosis. */
    public Optional<MultiClassConfusion> kermanyBenchmark() {
        return kermanyBenchmark;
    }

    /** Returns the staging study, where {@link StudyOptions#volumes()} is set and the volumes have grades for it. */
    public Optional<StagingStudy> staging() {
        return staging;
    }

    /** Returns the AUCs against those of a second model, for each label that both assess; empty without one. */
    public Map<String, AucComparison> comparisons() {
        return comparisons;
    }

    /** Returns what was left out or assumed. */
    public List<StudyWarning> warnings() {
        return warnings;
    }

    @Override
    public String toString() {
        return "Evaluation of " + images + " images: mean kappa across labels " + mean(Metric.KAPPA) + "; mean AUC "
                + mean(Metric.AUC) + (notAssessed.isEmpty() ? "" : "; not assessed " + notAssessed) + "; "
                + warnings.size() + " warnings";
    }
}
