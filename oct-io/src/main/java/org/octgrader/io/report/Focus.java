package org.octgrader.io.report;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.grading.Label;
import org.octgrader.notice.Notice;
import org.octgrader.result.Grading;
import org.octgrader.staging.StageFinding;

/**
 * A place for a person to look: one biomarker on one B-scan. Immutable.
 *
 * @param bScan the B-scan's index
 * @param label the likeliest there of the biomarkers that were sought
 * @param finding what the model says of it
 */
public record Focus(int bScan, Label label, Finding finding) {
    // Thresholds differ between biomarkers, so a call counts for more than a probability.
    private static final Comparator<Focus> STRENGTH = Comparator.<Focus, Boolean>comparing(
                    focus -> focus.finding().isPresent())
            .thenComparingDouble(focus -> focus.finding().probability().orElse(0));

    /** Returns the B-scans on which any of some biomarkers was assessed: the strongest first, then the most central. */
    public static List<Focus> on(Grading grading, Collection<? extends Label> sought) {
        List<BScanGrade> grades = grading.biomarkers().bScans();
        return IntStream.range(0, grades.size())
                .mapToObj(index -> strongest(index, grades.get(index), sought))
                .flatMap(Optional::stream)
                .sorted(STRENGTH.reversed().thenComparingInt(focus -> Math.abs(focus.bScan() - grades.size() / 2)))
                .toList();
    }

    /** Returns the biomarkers that a scan's stage rests on; for a scan with no stage of AMD, the gravest that it shows. */
    public static List<? extends Label> behindTheStage(Grading grading) {
        return switch (grading.staging().stage()) {
            case NEOVASCULAR, FLUID_CAUSE_UNKNOWN -> StageFinding.MNV.biomarkers();
            case GEOGRAPHIC_ATROPHY -> StageFinding.MA.biomarkers();
            case EARLY_INTERMEDIATE -> StageFinding.DRUSEN.biomarkers();
            case NORMAL, UNCLASSIFIED, INDETERMINATE, UNGRADABLE -> gravest(grading);
        };
    }

    /** Returns the biomarkers that a doubt says the B-scans hint at; none for a doubt of another kind. */
    public static List<? extends Label> hintedAt(Notice doubt, Grading grading) {
        return switch (doubt.code()) {
            case HINT_OF_FLUID -> StageFinding.MNV.biomarkers();
            case HINT_OF_ATROPHY -> StageFinding.MA.biomarkers();
            case HINT_OF_PED -> List.of(Biomarker.FPED);
            case HINT_OF_AMD -> List.of(Biomarker.DRUSEN, Biomarker.RPD, Biomarker.FPED);
            case HINT_OF_LESION -> lesions(grading);
            default -> List.of();
        };
    }

    /** Returns every label of a result but "healthy". */
    public static List<Label> lesions(Grading grading) {
        return grading.biomarkers().labels().stream()
                .filter(label -> !label.equals(Biomarker.HEALTHY))
                .toList();
    }

    private static List<? extends Label> gravest(Grading grading) {
        for (List<Biomarker> grave :
                List.of(StageFinding.MNV.biomarkers(), List.of(Biomarker.FPED), StageFinding.MA.biomarkers())) {
            if (grading.biomarkers().bScans().stream().anyMatch(grade -> grade.showsAny(grave))) {
                return grave;
            }
        }
        return lesions(grading);
    }

    private static Optional<Focus> strongest(int index, BScanGrade grade, Collection<? extends Label> sought) {
        return sought.stream()
                .map(label -> new Focus(index, label, grade.finding(label)))
                .filter(focus -> focus.finding().probability().isPresent())
                .max(STRENGTH);
    }
}
