package org.octgrader.grading;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.octgrader.host.JsonMappers;
import org.octgrader.quality.QualityIndex;
import org.octgrader.quality.Ungradable;

/**
 * The biomarkers of one B-scan. Immutable.
 *
 * @param findings all 11; any that is left out becomes {@link Finding#NOT_ASSESSED}
 * @param ownFindings those of any other labels that the bundle has, in its order
 * @param ungradable why nothing was assessed, where that is so
 * @param qualityIndex the {@link QualityIndex}, where it is defined
 */
public record BScanGrade(
        Map<Biomarker, Finding> findings,
        Map<Label, Finding> ownFindings,
        Optional<Ungradable> ungradable,
        OptionalDouble qualityIndex) {
    /** Copies and completes the findings. */
    public BScanGrade {
        Map<Biomarker, Finding> all = new EnumMap<>(Biomarker.class);
        for (Biomarker biomarker : Biomarker.ALL) {
            all.put(biomarker, findings.getOrDefault(biomarker, Finding.NOT_ASSESSED));
        }
        findings = Collections.unmodifiableMap(all);
        ownFindings = Collections.unmodifiableMap(new LinkedHashMap<>(ownFindings));
        if (ownFindings.keySet().stream().anyMatch(Biomarker.class::isInstance)) {
            throw new IllegalArgumentException("A biomarker is no label of one's own");
        }
        if (ungradable.isPresent()
                && Stream.concat(all.values().stream(), ownFindings.values().stream())
                        .anyMatch(finding -> finding.call() != Call.NOT_ASSESSED)) {
            throw new IllegalArgumentException("An ungradable B-scan has no findings");
        }
    }

    /** Makes the grade of a model that has no labels but biomarkers. */
    public BScanGrade(Map<Biomarker, Finding> findings, Optional<Ungradable> ungradable, OptionalDouble qualityIndex) {
        this(findings, Map.of(), ungradable, qualityIndex);
    }

    /** Makes a grade from findings of either kind of label. */
    public static BScanGrade of(Map<Label, Finding> all, Optional<Ungradable> ungradable, OptionalDouble qualityIndex) {
        Map<Biomarker, Finding> biomarkers = new EnumMap<>(Biomarker.class);
        Map<Label, Finding> own = new LinkedHashMap<>();
        all.forEach((label, finding) -> {
            if (label instanceof Biomarker biomarker) {
                biomarkers.put(biomarker, finding);
            } else {
                own.put(label, finding);
            }
        });
        return new BScanGrade(biomarkers, own, ungradable, qualityIndex);
    }

    /** Returns the biomarkers, and then any other labels. Tables and pages list these. */
    public List<Label> labels() {
        return Stream.concat(findings.keySet().stream(), ownFindings.keySet().stream())
                .toList();
    }

    /** Returns the labels that are present, in the order of {@link #labels()}. */
    public List<Label> present() {
        return labels().stream().filter(label -> finding(label).isPresent()).toList();
    }

    /** Returns whether the B-scan was graded. */
    public boolean isGradable() {
        return ungradable.isEmpty();
    }

    /** Returns one finding. */
    public Finding finding(Label label) {
        return label instanceof Biomarker biomarker
                ? findings.getOrDefault(biomarker, Finding.NOT_ASSESSED)
                : ownFindings.getOrDefault(label, Finding.NOT_ASSESSED);
    }

    /** Returns the biomarkers with this call, in their usual order. */
    public Set<Biomarker> called(Call call) {
        Set<Biomarker> called = EnumSet.allOf(Biomarker.class);
        called.removeIf(biomarker -> finding(biomarker).call() != call);
        return Collections.unmodifiableSet(called);
    }

    /** Returns whether any of these labels is present. False does not mean that they were all assessed. */
    public boolean showsAny(List<? extends Label> labels) {
        return labels.stream().anyMatch(label -> finding(label).isPresent());
    }

    /** Returns whether some lesion was assessed and none is present, whatever the model's own HEALTHY output says. */
    public boolean hasNoLesion() {
        return !showsLesion() && !called(Call.NOT_ASSESSED).containsAll(Biomarker.LESIONS);
    }

    /** Returns whether HEALTHY and a lesion are both present. */
    public boolean contradictsItself() {
        return finding(Biomarker.HEALTHY).isPresent() && showsLesion();
    }

    private boolean showsLesion() {
        return present().stream().anyMatch(label -> label != Biomarker.HEALTHY);
    }

    /**
     * Returns the benchmark's class, or nothing where subretinal fluid, intraretinal fluid, drusen or fibrovascular PED
     * was not assessed. Pseudodrusen count as absent where they were not assessed.
     */
    public Optional<KermanyClass> kermanyClass(KermanyTree tree) {
        Set<Biomarker> unknown = called(Call.NOT_ASSESSED);
        boolean lacksInput = unknown.containsAll(List.of(Biomarker.IRF, Biomarker.IRC))
                || !Collections.disjoint(unknown, List.of(Biomarker.SRF, Biomarker.DRUSEN, Biomarker.FPED));
        return lacksInput ? Optional.empty() : Optional.of(tree.classify(called(Call.PRESENT)));
    }

    @JsonValue
    Object refuseJson() {
        return JsonMappers.refuse(this);
    }

    @Override
    public String toString() {
        if (ungradable.isPresent()) {
            return "ungradable: " + ungradable.get().description();
        }
        String present =
                present().stream().map(label -> label + " " + finding(label)).collect(Collectors.joining(", "));
        List<Label> unknown = labels().stream()
                .filter(label -> finding(label).call() == Call.NOT_ASSESSED)
                .toList();
        return (present.isEmpty() ? "nothing present" : present)
                + (unknown.isEmpty() ? "" : "; not assessed: " + unknown);
    }
}
