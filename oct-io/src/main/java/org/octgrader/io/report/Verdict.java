package org.octgrader.io.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.octgrader.grading.Label;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.quality.Ungradable;
import org.octgrader.result.Grading;
import org.octgrader.scan.Laterality;
import org.octgrader.staging.Coverage;

/**
 * A result in plain words, for the top of its report and for its rows on a cohort's page. Immutable.
 *
 * @param grading the result
 */
public record Verdict(Grading grading) {
    /** Returns the stage, or what was found where a single B-scan can have none. */
    public String headline() {
        return isGradedAlone() ? found() : grading.staging().summary();
    }

    /** Returns the sentences below the headline: why, what was found, and how many B-scans were graded. */
    public List<String> explanation() {
        if (isGradedAlone()) {
            return List.of("This is a single B-scan, so there is no volume stage.");
        }
        if (biomarkers().gradableCount() == 0) {
            return List.of(graded());
        }
        return List.of(grading.staging().reason() + ".", found() + ".", graded());
    }

    /** Returns whether the scan is a single B-scan that could be graded. */
    public boolean isGradedAlone() {
        return biomarkers().bScans().size() == 1 && biomarkers().gradableCount() == 1;
    }

    /** Returns an eye as the pages name it, such as "right eye (OD)". */
    public static String inWords(Laterality eye) {
        return (eye == Laterality.OD ? "right" : "left") + " eye (" + eye.name() + ")";
    }

    private String found() {
        List<String> lesions = new ArrayList<>();
        for (Label lesion : Focus.lesions(grading)) {
            int count = biomarkers().count(lesion).orElse(0);
            if (count > 0) {
                String where = lesions.isEmpty() ? " on " + bScans(count) : " on " + count;
                lesions.add(lesion.description() + (isGradedAlone() ? "" : where));
            }
        }
        return lesions.isEmpty()
                ? "None of the assessed lesions was found" + (isGradedAlone() ? "" : " on any graded B-scan")
                : "Found: " + String.join(", ", lesions);
    }

    private String graded() {
        Map<Ungradable, Long> reasons = biomarkers().bScans().stream()
                .flatMap(grade -> grade.ungradable().stream())
                .collect(Collectors.groupingBy(reason -> reason, TreeMap::new, Collectors.counting()));
        String ungradable = reasons.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(reason -> reason.getKey().description() + " (" + reason.getValue() + ")")
                .collect(Collectors.joining("; "));
        int read = biomarkers().bScans().size();
        int scanned = grading.staging().coverage().map(Coverage::scanned).orElse(read);
        return String.format(
                Locale.ROOT,
                "%d of %s graded.%s%s",
                biomarkers().gradableCount(),
                bScans(scanned),
                scanned > read ? " Missing or unreadable: " + (scanned - read) + "." : "",
                reasons.isEmpty() ? "" : " Ungradable: " + ungradable + ".");
    }

    private static String bScans(int count) {
        return count + (count == 1 ? " B-scan" : " B-scans");
    }

    private VolumeBiomarkers biomarkers() {
        return grading.biomarkers();
    }
}
