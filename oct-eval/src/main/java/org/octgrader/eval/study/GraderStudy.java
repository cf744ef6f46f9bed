package org.octgrader.eval.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.MacroMean;
import org.octgrader.grading.Biomarker;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/**
 * The grader study of Kurmann et al. (2019): graders against each other and against their vote, and a model among
 * them. The vote follows {@link org.octgrader.labels.Vote}.
 */
public final class GraderStudy {
    private static final int MAX_GRADERS = 200;

    private final StudyOptions options;
    private final GradeTable table;
    private final int unagreedImages;
    private final int patients;
    private final Map<String, LabelAgreement> labels;
    private final Optional<ModelStudy> model;
    private final List<StudyWarning> warnings;

    private GraderStudy(LabelTable grades, Optional<LabelTable> predictions, StudyOptions options) {
        this.options = options;
        Warnings found = new Warnings();
        GradeTable all = GradeTable.of(grades, options, found);
        requireGraders(all);
        Optional<Predictions> matched = predictions.map(rows -> Predictions.match(rows, all, options, found));
        GradeTable shared = withoutSinglyGraded(all, found);
        table = options.keepUnagreed() ? shared : withoutUnagreed(shared, found);
        unagreedImages = shared.images().size() - table.images().size();
        found.add(
                grades,
                "HEALTHY and a lesion both won the vote",
                GradedImage.firstRows(table.images().stream()
                        .filter(GraderStudy::isHealthyWithLesion)
                        .toList()));

        Bootstrap bootstrap = table.bootstrap(options, found);
        patients = bootstrap.patients();
        labels = Keyed.mapInParallel(table.table().labels(), label -> new LabelAgreement(table, label, bootstrap));
        model = matched.map(rows -> new ModelStudy(
                table,
                labels,
                rows,
                new Evaluation(
                        table,
                        label -> Keyed.get(labels, label).majority(),
                        rows,
                        Optional.empty(),
                        bootstrap,
                        options,
                        found),
                bootstrap));
        warnings = found.list();
    }

    /** Studies graders with the default options. */
    public static GraderStudy of(LabelTable grades) {
        return of(grades, StudyOptions.DEFAULTS);
    }

    /**
     * Studies from 2 to 200 graders, from a table with a row for each image and grader.
     *
     * @throws org.octgrader.errors.InputException if a row has no grader or holds a probability, or duplicates differ
     */
    public static GraderStudy of(LabelTable grades, StudyOptions options) {
        return new GraderStudy(grades, Optional.empty(), options);
    }

    /** Also sets a model among the graders. Its images are matched as in {@link Evaluation}. */
    public static GraderStudy of(LabelTable grades, LabelTable predictions, StudyOptions options) {
        return new GraderStudy(grades, Optional.of(predictions), options);
    }

    private static void requireGraders(GradeTable grades) {
        String source = grades.table().source();
        for (LabelRow row : grades.table().rows()) {
            if (row.grader().isEmpty()) {
                throw new MalformedInputException(
                        source, "row " + row.line() + " names no grader", "Fill a grader column on every row");
            }
        }
        int count = grades.graders().size();
        if (count < 2 || count > MAX_GRADERS) {
            throw new UnsupportedInputException(
                    source,
                    "has " + count + (count == 1 ? " grader" : " graders"),
                    "Give the grades of 2 to " + MAX_GRADERS + " graders");
        }
        if (grades.images().stream().noneMatch(GraderStudy::hasTwoGraders)) {
            throw new UnsupportedInputException(
                    source, "has no image that two graders graded", "Name each image alike in every grader's rows");
        }
    }

    private static boolean hasTwoGraders(GradedImage image) {
        return image.byGrader().values().stream().filter(LabelRow::gradable).count() > 1;
    }

    private static GradeTable withoutSinglyGraded(GradeTable all, Warnings warnings) {
        Map<Boolean, List<GradedImage>> shared =
                all.images().stream().collect(Collectors.partitioningBy(GraderStudy::hasTwoGraders));
        warnings.add(
                all.table(),
                "unmatched by a second grader's grades, so left out: one grade says nothing of agreement",
                GradedImage.firstRows(Keyed.get(shared, false)));
        return all.with(Keyed.get(shared, true));
    }

    // With fewer labels than the 11, an image with none of them is a plain negative, not a disagreement.
    private static GradeTable withoutUnagreed(GradeTable all, Warnings warnings) {
        if (!TableLevel.BIOMARKERS.stream()
                .allMatch(label -> all.images().stream()
                        .anyMatch(image -> image.vote(label).isDecided()))) {
            return all;
        }
        Map<Boolean, List<GradedImage>> agreed = all.images().stream()
                .collect(Collectors.partitioningBy(
                        image -> winners(image, all.table().labels()) > 0));
        warnings.add(
                all.table(),
                "images left out because no label won the vote",
                GradedImage.firstRows(Keyed.get(agreed, false)));
        return all.with(Keyed.get(agreed, true));
    }

    private static long winners(GradedImage image, List<String> labels) {
        return labels.stream().filter(label -> image.vote(label).isPresent()).count();
    }

    private static boolean isHealthyWithLesion(GradedImage image) {
        return image.vote(Biomarker.HEALTHY.name()).isPresent() && winners(image, TableLevel.BIOMARKERS) > 1;
    }

    /** Returns the options that gave these figures. */
    public StudyOptions options() {
        return options;
    }

    /** Returns the graders in alphabetical order. Names that differ only in case or a final stop are one grader. */
    public List<String> graders() {
        return table.graders();
    }

    /** Returns the number of images in the figures. */
    public int images() {
        return table.images().size();
    }

    /** Returns the number of images that were dropped because none of the 11 biomarkers won the vote. */
    public int unagreedImages() {
        return unagreedImages;
    }

    /** Returns the number of patients that the intervals resample; a file with no patient counts as one. */
    public int patients() {
        return patients;
    }

    /** Returns the mean number of labels that won the vote, across images. */
    public MacroMean labelsPerImage() {
        double[] counts = table.images().stream()
                .mapToDouble(image -> (double) winners(image, table.table().labels()))
                .toArray();
        return MacroMean.of(counts, List.of());
    }

    /** Returns the results for each label, in the table's order. */
    public Map<String, LabelAgreement> labels() {
        return labels;
    }

    /** Returns the results for one of {@link #labels()}. */
    public LabelAgreement label(String label) {
        return Keyed.get(labels, label);
    }

    /** Returns one grader's mean kappa across labels. */
    public MacroMean meanKappa(String grader, Majority majority) {
        return MacroMean.over(
                labels.keySet(),
                name -> label(name).grader(grader, majority).kappa().value());
    }

    /** Returns the mean, across graders, of each one's mean kappa. */
    public MacroMean meanKappa(Majority majority) {
        return MacroMean.over(graders(), grader -> meanKappa(grader, majority).mean());
    }

    /** Returns the model's results, where predictions were given. */
    public Optional<ModelStudy> model() {
        return model;
    }

    /** Returns what was left out or assumed. */
    public List<StudyWarning> warnings() {
        return warnings;
    }

    @Override
    public String toString() {
        return graders().size() + " graders on " + images() + " images: leave-out kappa across graders "
                + meanKappa(Majority.LEAVE_OUT)
                + model.map(study -> "; " + study).orElse("") + "; "
                + warnings.size() + " warnings";
    }
}
