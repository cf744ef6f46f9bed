package org.octgrader.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Finding;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.quality.Ungradable;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.staging.Coverage;
import org.octgrader.staging.DropoutRuns;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.StageRules;
import org.octgrader.staging.VolumeFinding;

/** Results built by hand, in which RPD, GA, ORA and MA are not assessed. */
public final class Gradings {
    public static final BScanGrade HEALTHY = showing(0.99, Biomarker.HEALTHY);
    public static final BScanGrade BLINK =
            new BScanGrade(Map.of(), Optional.of(Ungradable.OBSCURED), OptionalDouble.empty());
    public static final Provenance PROVENANCE =
            new Provenance("test", "ab12", "made by hand", "int8", "cpu", false, true, false, 7, "none");

    private Gradings() {}

    /** Returns a grade with these biomarkers at this probability, and the others at 0.01. */
    public static BScanGrade showing(double probability, Biomarker... present) {
        Map<Biomarker, Finding> findings = new EnumMap<>(Biomarker.class);
        Biomarker.ALL.forEach(biomarker -> findings.put(biomarker, Finding.of(0.01, 0.5)));
        List.of(Biomarker.RPD, Biomarker.GA, Biomarker.ORA)
                .forEach(biomarker -> findings.put(biomarker, Finding.withheld(0.7654321)));
        List.of(present).forEach(biomarker -> findings.put(biomarker, Finding.of(probability, 0.5)));
        return new BScanGrade(findings, Optional.empty(), OptionalDouble.of(42));
    }

    /** Returns a healthy volume with a run of another grade in its middle. */
    public static VolumeBiomarkers volume(int bScans, int runLength, BScanGrade run) {
        List<BScanGrade> grades = new ArrayList<>(Collections.nCopies(bScans, HEALTHY));
        Collections.fill(grades.subList((bScans - runLength) / 2, (bScans + runLength) / 2), run);
        return new VolumeBiomarkers(grades);
    }

    /** Returns confident findings, of which these are present. */
    public static Map<StageFinding, VolumeFinding> findings(StageFinding... present) {
        Map<StageFinding, VolumeFinding> findings = new EnumMap<>(StageFinding.class);
        List.of(StageFinding.MNV, StageFinding.DRUSEN, StageFinding.NORMAL)
                .forEach(name -> findings.put(name, finding(0.02)));
        List.of(present).forEach(name -> findings.put(name, finding(0.98)));
        return findings;
    }

    /** Returns a finding with one run for each probability. */
    public static VolumeFinding finding(Double... runs) {
        return new VolumeFinding(new DropoutRuns(List.of(runs)), 0.5, 0.8);
    }

    /** Returns a whole result for five B-scans: a blink, then a healthy one, two with fluid and a healthy one. */
    public static Grading withFluid() {
        BScanGrade fluid = showing(0.95, Biomarker.SRF, Biomarker.DRUSEN);
        VolumeBiomarkers biomarkers = new VolumeBiomarkers(List.of(BLINK, HEALTHY, fluid, fluid, HEALTHY));
        Set<StageFinding> late = Set.of(StageFinding.MNV, StageFinding.DRUSEN);
        Set<StageFinding> normal = Set.of(StageFinding.NORMAL);
        StageRules rules = new StageRules(
                biomarkers, findings(StageFinding.MNV, StageFinding.DRUSEN), Coverage.of(biomarkers), List.of(), false);
        return new Grading(
                2,
                biomarkers,
                rules.stage(List.of(Set.of(), normal, late, late, normal), "never checked"),
                List.of("A warning, with a comma"),
                PROVENANCE);
    }
}
