package org.octgrader.grading;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.host.JsonMappers;

/**
 * The biomarkers of every B-scan of a volume. Immutable.
 *
 * @param bScans one grade for each B-scan, in the volume's order
 * @param rules how each of the model's outputs was called; empty where that was not recorded
 */
public record VolumeBiomarkers(List<BScanGrade> bScans, List<LabelRule> rules) {
    /** Copies the lists. */
    public VolumeBiomarkers {
        bScans = List.copyOf(bScans);
        rules = List.copyOf(rules);
    }

    /** Takes grades whose thresholds are not known. */
    public VolumeBiomarkers(List<BScanGrade> bScans) {
        this(bScans, List.of());
    }

    /** Returns the biomarkers, and then any other labels that the model has. Tables and pages list these. */
    public List<Label> labels() {
        return Stream.of(
                        Biomarker.ALL.stream(),
                        rules.stream().map(LabelRule::label),
                        bScans.stream().flatMap(grade -> grade.ownFindings().keySet().stream()))
                .<Label>flatMap(labels -> labels)
                .distinct()
                .toList();
    }

    /** Returns the threshold of a label, and why it is withheld if it is; nothing where the model has no such output. */
    public Optional<LabelRule> rule(Label label) {
        return rules.stream().filter(rule -> rule.label().equals(label)).findFirst();
    }

    /** Returns the indices of the B-scans that show a biomarker, or nothing where it was assessed on none. */
    public Optional<List<Integer>> bScansWith(Label label) {
        if (!isAssessed(label)) {
            return Optional.empty();
        }
        return Optional.of(IntStream.range(0, bScans.size())
                .filter(index -> bScans.get(index).finding(label).isPresent())
                .boxed()
                .toList());
    }

    /** Returns how many B-scans show a biomarker, or nothing where it was assessed on none. */
    public OptionalInt count(Label label) {
        return bScansWith(label).map(found -> OptionalInt.of(found.size())).orElse(OptionalInt.empty());
    }

    /** Returns how many B-scans were graded. */
    public int gradableCount() {
        return (int) bScans.stream().filter(BScanGrade::isGradable).count();
    }

    /** Returns the labels that were assessed on no B-scan. */
    public List<Label> notAssessed() {
        return labels().stream().filter(label -> !isAssessed(label)).toList();
    }

    /** Returns the median quality index of the B-scans that have one. */
    public OptionalDouble qualityIndex() {
        double[] sorted = bScans.stream()
                .flatMapToDouble(grade -> grade.qualityIndex().stream())
                .sorted()
                .toArray();
        return sorted.length == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of((sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
    }

    /** Returns the published six-biomarker score, or nothing where none of the six was assessed. */
    public Optional<DukeScore> dukeScore() {
        return score(DukeScore.BIOMARKERS);
    }

    /** Returns the drusen-only score, or nothing where drusen were not assessed. */
    public Optional<DukeScore> dukeDrusenScore() {
        return score(List.of(Biomarker.DRUSEN));
    }

    @JsonValue
    Object refuseJson() {
        return JsonMappers.refuse(this);
    }

    @Override
    public String toString() {
        if (bScans.size() == 1) {
            return bScans.get(0).toString();
        }
        StringJoiner text = new StringJoiner(", ", gradableCount() + " of " + bScans.size() + " B-scans graded: ", "")
                .setEmptyValue(gradableCount() + " of " + bScans.size() + " B-scans graded");
        for (Label label : labels()) {
            count(label).stream().filter(count -> count > 0).forEach(count -> text.add(label + " in " + count));
        }
        return text + (notAssessed().isEmpty() ? "" : "; not assessed: " + notAssessed());
    }

    /** Returns every label but HEALTHY. A label of a group's own counts as a lesion, and so rules out a normal eye. */
    public List<Label> lesions() {
        return labels().stream().filter(label -> label != Biomarker.HEALTHY).toList();
    }

    private boolean isAssessed(Label label) {
        return bScans.stream().anyMatch(grade -> grade.finding(label).call() != Call.NOT_ASSESSED);
    }

    private Optional<DukeScore> score(List<Biomarker> summed) {
        List<Biomarker> missing =
                summed.stream().filter(biomarker -> !isAssessed(biomarker)).toList();
        if (missing.size() == summed.size()) {
            return Optional.empty();
        }
        List<Finding> findings = bScans.stream()
                .flatMap(grade -> summed.stream().map(grade::finding))
                .toList();
        double sum = findings.stream()
                .flatMapToDouble(finding -> finding.probability().stream())
                .sum();
        int calls = (int) findings.stream().filter(Finding::isPresent).count();
        return Optional.of(new DukeScore(sum, sum / gradableCount(), calls, missing, bScans.size() - gradableCount()));
    }
}
