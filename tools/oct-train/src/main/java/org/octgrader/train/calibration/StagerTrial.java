package org.octgrader.train.calibration;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Bundle;
import org.octgrader.bundle.Evidence;
import org.octgrader.bundle.Manifest;
import org.octgrader.bundle.StagerCheck;
import org.octgrader.bundle.StagerModel;
import org.octgrader.grading.Call;
import org.octgrader.inference.OctGrader;
import org.octgrader.notice.NoticeCode;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.staging.VolumeFinding;
import org.octgrader.train.biomarkers.RefittedThresholds;
import org.octgrader.train.data.LabelledScans;
import org.octgrader.train.data.LabelledVolume;
import org.octgrader.train.evidence.Figures;
import org.octgrader.train.evidence.Markdown;
import org.octgrader.train.evidence.Scored;
import org.octgrader.train.evidence.Shortfall;
import org.octgrader.train.evidence.Thresholds;

/**
 * Checks a bundle's stager on a site's labelled volumes, through the code that users run. Nothing of the stager is fitted.
 * A stage also rests on the biomarkers, so each patient is graded with thresholds that were fitted without their fold.
 */
final class StagerTrial {
    private static final List<StageFinding> FINDINGS = List.of(StageFinding.values());
    private static final List<String> COLUMNS =
            FINDINGS.stream().map(Enum::name).toList();

    /** The doubts that passing this check would lift. */
    private static final Set<NoticeCode> ABOUT_THE_MAKE =
            Set.of(NoticeCode.UNCHECKED_DEVICE, NoticeCode.UNKNOWN_DEVICE);

    /** One volume's labels, and what the grader made of it. */
    record Case(LabelledVolume labels, Staging staging) {
        Optional<Boolean> truth(StageFinding finding) {
            float value = labels.labels().get(FINDINGS.indexOf(finding));
            return value == 0 || value == 1 ? Optional.of(value == 1) : Optional.empty();
        }

        /** Returns the assessed findings that decide the stage, or none where the stage would not be confident anyway. */
        private List<StageFinding> confidentOf() {
            return staging.doubts().stream().allMatch(doubt -> ABOUT_THE_MAKE.contains(doubt.code()))
                    ? staging.code().restsOn().stream()
                            .filter(staging.findings()::containsKey)
                            .toList()
                    : List.of();
        }

        boolean isConfidentlyWrong() {
            return confidentOf().stream().anyMatch(finding -> truth(finding).equals(Optional.of(!calls(finding))));
        }

        /** A stage is right only if every finding under it is labelled, and wrong as soon as one is contradicted. */
        boolean isConfidentAndJudged() {
            return isConfidentlyWrong()
                    || (!confidentOf().isEmpty()
                            && confidentOf().stream()
                                    .allMatch(finding -> truth(finding).isPresent()));
        }

        boolean calls(StageFinding finding) {
            return staging.call(finding) == Call.PRESENT;
        }
    }

    private final List<Case> cases;
    private final Map<StageFinding, Figures> figures = new EnumMap<>(StageFinding.class);

    StagerTrial(List<StageFinding> assessed, List<Case> cases) {
        this.cases = cases;
        assessed.forEach(finding -> figures.put(finding, measure(finding)));
    }

    /** Grades the table's volumes that have a patient. Returns nothing where there is none, or no stager to check. */
    static Optional<StagerTrial> run(Bundle bundle, LabelledScans table, RefittedThresholds thresholds, int threads) {
        Manifest manifest = bundle.manifest();
        List<StageFinding> assessed = Stream.ofNullable(manifest.stager())
                .flatMap(stager -> stager.classifiers().stream())
                .filter(StagerModel.Classifier::isAssessed)
                .map(StagerModel.Classifier::finding)
                .toList();
        if (assessed.isEmpty() || table.volumeRows().isEmpty()) {
            return Optional.empty();
        }
        List<Case> cases = new ArrayList<>();
        for (int fold = 0; fold < table.folds(); fold++) {
            BiomarkerModel ensemble = manifest.biomarkers().withOutputs(thresholds.outputsWithout(fold), "");
            Integer heldOut = fold;
            try (OctGrader grader = OctGrader.builder()
                    .bundle(bundle.with(manifest.withBiomarkers(ensemble), Map.of()))
                    .threads(threads)
                    .build()) {
                cases.addAll(table.volumes(
                        heldOut::equals,
                        COLUMNS,
                        (labels, volume) ->
                                new Case(labels, grader.grade(volume).staging())));
            }
        }
        return cases.isEmpty() ? Optional.empty() : Optional.of(new StagerTrial(assessed, cases));
    }

    StagerCheck check() {
        Map<StageFinding, Evidence> evidence = new EnumMap<>(StageFinding.class);
        figures.forEach((finding, found) -> evidence.put(finding, evidence(found)));
        return new StagerCheck(evidence, patients(Case::isConfidentAndJudged), patients(Case::isConfidentlyWrong));
    }

    /** Returns a line for each part of the gate. */
    List<String> summary() {
        List<String> lines = new ArrayList<>();
        figures.forEach((finding, found) -> lines.add("Volumes, " + finding + ": " + inWords(found)));
        StagerCheck check = check();
        String counts = check.wrongPatients() + " of " + check.confidentPatients()
                + " patients with a confident stage had a wrong one, where the limit is "
                + StagerCheck.MOST_WRONG_PERCENT + "%";
        String lacking =
                Shortfall.patients(check.confidentPatients(), Evidence.LEAST_PATIENTS, "with a confident stage");
        lines.add("Confident stages: " + verdict(check.isWrongTooOften(), lacking) + "; " + counts + ".");
        return lines;
    }

    /** Adds the figures to a model card. */
    void writeFigures(Markdown card) {
        card.paragraph("There are " + cases.size() + " volumes of " + patients(any -> true)
                + " patients. A lesion is scored among diseased volumes where enough of those lack it. Brackets are 95% intervals"
                + " over patients.");
        card.table("Finding", "Volumes", "Patients with it", "Kappa", "AUC", "Sensitivity", "Specificity");
        figures.forEach((finding, found) -> card.row(
                finding,
                found.cases(),
                found.positivePatients(),
                found.kappa(),
                found.auc(),
                found.sensitivity(),
                found.specificity()));
    }

    private Figures measure(StageFinding finding) {
        List<Scored> all = new ArrayList<>();
        double threshold = 0;
        for (Case volume : cases) {
            Optional<VolumeFinding> found = volume.staging().finding(finding);
            Optional<Boolean> truth = volume.truth(finding);
            if (found.isPresent() && truth.isPresent()) {
                threshold = found.get().threshold();
                boolean diseased = FINDINGS.stream()
                        .anyMatch(other -> volume.truth(other).equals(Optional.of(other != StageFinding.NORMAL)));
                all.add(new Scored(
                        volume.labels().patient(),
                        0,
                        truth.get(),
                        diseased,
                        found.get().runs().mean()));
            }
        }
        Thresholds fixed = Thresholds.fixed(threshold);
        return finding == StageFinding.NORMAL
                ? Figures.of(all, fixed)
                : Figures.forGate(
                        Figures.of(all, fixed),
                        Figures.of(all.stream().filter(Scored::diseased).toList(), fixed));
    }

    /** A kappa against a handful of patients without the finding is neither a pass nor a failure. */
    private static Evidence evidence(Figures figures) {
        return figures.hasEnoughNegatives() ? figures.evidence() : new Evidence(figures.positivePatients(), null);
    }

    private static String inWords(Figures figures) {
        Evidence evidence = evidence(figures);
        String lacking = Shortfall.of(
                Shortfall.patients(figures.positivePatients(), Evidence.LEAST_PATIENTS, "with it"),
                Shortfall.patients(figures.negativePatients(), Evidence.FEWEST_TO_JUDGE, "without it"));
        String kappa = evidence.kappa() == null ? "undefined" : Markdown.format(evidence.kappa());
        return verdict(evidence.fails(), lacking) + "; kappa " + kappa + " where " + Evidence.LEAST_KAPPA
                + " is needed, " + figures.positivePatients() + " patients with it.";
    }

    private static String verdict(boolean failed, String lacking) {
        return failed ? "FAILED" : lacking.isEmpty() ? "passed" : "needs " + lacking;
    }

    private int patients(Predicate<Case> which) {
        return (int) cases.stream()
                .filter(which)
                .map(volume -> volume.labels().patient())
                .distinct()
                .count();
    }
}
