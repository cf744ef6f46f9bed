package org.octgrader.train.staging;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.grading.Call;
import org.octgrader.staging.BScanRules;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.train.evidence.Figures;
import org.octgrader.train.evidence.Markdown;
import org.octgrader.train.plan.StagerPlan;

/** Writes the stager's figures of a model card, from the same evidence that gates its findings. */
final class StagerCard {
    private static final int[] RUN_BINS = {1, 2, 3, 5, 13, Integer.MAX_VALUE};

    private final Markdown card;
    private final List<StagerEvidence> findings;
    private final List<StagerEvidence> assessed;
    private final List<Stack> stacks;

    StagerCard(Markdown card, List<StagerEvidence> findings, List<Stack> stacks) {
        this.card = card;
        this.findings = findings;
        this.stacks = stacks;
        assessed =
                findings.stream().filter(found -> found.evidence().passesGate()).toList();
    }

    /** Says what the stacks are, and how they were scored. */
    void method(StagerPlan recipe, List<Split> splits, String labelOrigin, boolean heldOut) {
        if (stacks.get(0).runLength() > 0) {
            card.paragraph("**The stager has seen no real volume.** It was trained and measured on stacks of "
                    + AssembledStacks.FEWEST_SLICES + " to " + AssembledStacks.MOST_SLICES
                    + " slices, assembled from lone B-scans within the patient folds: a background from a few healthy eyes, and one"
                    + " run from one more eye, healthy or not, that is from one slice to the whole stack long. Half the runs are gross:"
                    + " real pictures and their mirror images. Half are faint: redrawn with noise and, given extents, often cut to a"
                    + " part of a lesion. MNV is any fluid, MA is the GA label, and NORMAL is HEALTHY on every slice. These figures"
                    + " say little about real volumes, and cannot be set beside a paper's.");
        }
        int folds = splits.get(0).folds();
        String scored = splits.size() > 1
                ? "The shipped ones were trained on all " + folds
                        + " folds. Each fold is scored by others, trained in the same way"
                        + " without it and without the next fold, which sets their margin thresholds. That gives "
                : "The last " + splits.get(0).test().size() + " of the " + folds
                        + " folds, which no classifier saw, give ";
        card.paragraph(
                "The classifiers are of kind " + recipe.kind() + " (" + recipe.classifiers() + "; dropout "
                        + recipe.dropout() + ", label smoothing " + recipe.labelSmoothing() + "). " + scored
                        + stacks.size()
                        + " test stacks from "
                        + stacks.stream().map(Stack::patient).distinct().count()
                        + " patients, measured against " + labelOrigin + ". Their biomarkers come from "
                        + (heldOut
                                ? "a model that never saw the patient"
                                : "the whole ensemble, which must not have been trained on these patients")
                        + ". The trainer computes the figures, in float, from ten dropout runs. The gate counts source patients.");
    }

    void write() {
        figures();
        if (!assessed.isEmpty()) {
            baselines();
            margins();
            if (stacks.get(0).runLength() > 0) {
                runLengths();
            }
            stages();
        }
    }

    private void figures() {
        card.table(
                "Finding", "Assessed", "Positive patients", "Gate kappa", "Kappa", "AUC", "Sensitivity", "Specificity");
        for (StagerEvidence found : findings) {
            Figures all = found.all();
            card.row(
                    found.finding(),
                    found.evidence().passesGate() ? "yes" : "**no**",
                    found.evidence().positivePatients(),
                    Objects.requireNonNullElse(found.evidence().kappa(), "undefined"),
                    all.kappa(),
                    all.auc(),
                    all.sensitivity(),
                    all.specificity());
        }
        OptionalDouble mean = assessed.stream()
                .flatMapToDouble(found -> found.all().auc().value().stream())
                .average();
        card.paragraph("Mean AUC of the assessed findings: " + Markdown.format(mean) + ".");
    }

    private void baselines() {
        Map<String, Predicate<List<Boolean>>> rules = new LinkedHashMap<>();
        rules.put("Any B-scan", BScanRules::any);
        for (int percent : new int[] {2, 5, 10, 15}) {
            rules.put(percent + "%", flags -> BScanRules.atLeastPercent(flags, percent));
        }
        rules.put("Central", BScanRules::central);
        card.paragraph("### MCC beside the B-scan rules")
                .paragraph(
                        "A rule calls a finding from the B-scans whose biomarkers show it, and NORMAL where it finds no B-scan that is not HEALTHY.")
                .table(Stream.concat(Stream.of("Finding", "Stager"), rules.keySet().stream())
                        .toArray());
        for (StagerEvidence found : assessed) {
            StageFinding finding = found.finding();
            boolean inverted = finding == StageFinding.NORMAL;
            List<Object> cells = new ArrayList<>(List.of(finding, mcc(finding, i -> isCalled(found, i))));
            for (Predicate<List<Boolean>> rule : rules.values()) {
                cells.add(mcc(
                        finding,
                        i -> inverted
                                != rule.test(stacks.get(i).slices().stream()
                                        .map(slice -> inverted != slice.grade().showsAny(finding.biomarkers()))
                                        .toList())));
            }
            card.row(cells.toArray());
        }
    }

    private void margins() {
        card.paragraph("### Margin of confidence")
                .paragraph(
                        "A threshold has the best MCC on its validation fold among those that keep "
                                + Math.round(100 * StagerEvidence.LEAST_COVERAGE)
                                + "% of it, but is at least " + StagerEvidence.LEAST_MARGIN
                                + ". The p-value is Mann-Whitney's, and takes the stacks to be independent, which they are not.")
                .table("Finding", "Threshold", "Confident calls", "Mean margin, right", "Mean margin, wrong", "p");
        for (StagerEvidence found : assessed) {
            OptionalDouble p = found.margins().test().pValue();
            card.row(
                    found.finding(),
                    found.marginThreshold(),
                    share(i -> true, i -> found.test().get(i).isConfident()),
                    Arrays.stream(found.margins().ofRightCalls()).average(),
                    Arrays.stream(found.margins().ofWrongCalls()).average(),
                    p.isPresent() ? String.format(Locale.ROOT, "%.0e", p.getAsDouble()) : "undefined");
        }
    }

    private void runLengths() {
        card.paragraph("### Sensitivity by the number of slices in the run")
                .table("Finding", "Run", "1", "2", "3 or 4", "5 to 12", "More");
        for (StagerEvidence found : assessed.stream()
                .filter(any -> any.finding() != StageFinding.NORMAL)
                .toList()) {
            for (boolean faint : new boolean[] {false, true}) {
                List<Object> cells = new ArrayList<>(List.of(found.finding(), faint ? "faint" : "gross"));
                for (int bin = 0; bin + 1 < RUN_BINS.length; bin++) {
                    int from = RUN_BINS[bin];
                    int to = RUN_BINS[bin + 1];
                    cells.add(share(
                            i -> stacks.get(i).has(found.finding())
                                    && stacks.get(i).faint() == faint
                                    && stacks.get(i).runLength() >= from
                                    && stacks.get(i).runLength() < to,
                            i -> isCalled(found, i)));
                }
                card.row(cells.toArray());
            }
        }
    }

    private void stages() {
        List<Staging> stagings = indices(i -> true).stream()
                .map(i -> StagerEvidence.stage(findings, stacks.get(i), i))
                .toList();
        Map<String, Predicate<Stack>> groups = new LinkedHashMap<>();
        stacks.stream()
                .map(Stack::diagnosis)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .forEach(diagnosis -> groups.put(
                        "gross, class " + diagnosis, stack -> !stack.faint() && diagnosis.equals(stack.diagnosis())));
        groups.put(
                "healthy, 128 slices or more",
                stack -> stack.has(StageFinding.NORMAL) && stack.slices().size() >= 128);
        groups.put("atrophy without fluid", stack -> stack.has(StageFinding.MA) && stack.lacks(StageFinding.MNV));
        groups.put("dry fibrovascular PED", Stack::dryFibrovascular);
        groups.put("all", stack -> true);
        List<Stage> seen =
                stagings.stream().map(Staging::stage).distinct().sorted().toList();
        card.paragraph("### Stages")
                .paragraph(
                        "Stacks by the stage that they get, with the confident ones in brackets. The biomarker thresholds behind the"
                                + " stage's checks are the shipped ones, which were fitted on all folds.")
                .table(Stream.concat(
                                Stream.of("Stacks", "Number"), seen.stream().map(Stage::description))
                        .toArray());
        groups.forEach((name, test) -> {
            List<Staging> group = indices(i -> test.test(stacks.get(i))).stream()
                    .map(stagings::get)
                    .toList();
            List<Object> cells = new ArrayList<>(List.of(name, group.size()));
            for (Stage stage : seen) {
                List<Staging> at = group.stream()
                        .filter(staging -> staging.stage() == stage)
                        .toList();
                cells.add(
                        at.isEmpty()
                                ? "0"
                                : at.size() + " ("
                                        + at.stream().filter(Staging::confident).count() + ")");
            }
            if (!group.isEmpty()) {
                card.row(cells.toArray());
            }
        });
    }

    private OptionalDouble mcc(StageFinding finding, IntPredicate called) {
        List<Integer> labelled = indices(i -> stacks.get(i).isLabelled(finding));
        return BinaryConfusion.of(
                        Figures.flags(labelled, i -> stacks.get(i).has(finding)), Figures.flags(labelled, called::test))
                .mcc();
    }

    private String share(IntPredicate among, IntPredicate counted) {
        List<Integer> group = indices(among);
        return Markdown.percent(
                        group.stream().mapToInt(i -> counted.test(i) ? 1 : 0).average()) + " of " + group.size();
    }

    private List<Integer> indices(IntPredicate test) {
        return IntStream.range(0, stacks.size()).filter(test).boxed().toList();
    }

    private static boolean isCalled(StagerEvidence found, int index) {
        return found.test().get(index).call() == Call.PRESENT;
    }
}
