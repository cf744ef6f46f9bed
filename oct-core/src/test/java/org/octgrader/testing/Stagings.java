package org.octgrader.testing;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.octgrader.staging.DropoutRuns;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;
import org.octgrader.staging.Staging;
import org.octgrader.staging.VolumeFinding;

/**
 * Stagings by letter: Normal, Early, Wet, Geographic atrophy, Both late findings, Fluid of unknown cause, Treated (a dry
 * PED), Indeterminate, Ungradable. Lower case is not confident, and ? is fluid below the screening margin.
 */
public final class Stagings {
    public static final String LETTERS = "NnEeWwGgBFfTIU?";

    private Stagings() {}

    public static Staging of(char letter) {
        char kind = Character.toUpperCase(letter);
        boolean confident = Character.isUpperCase(letter) && kind != 'I' && kind != 'U';
        double present = letter == '?' ? 0.6 : confident ? 0.99 : 0.85;
        Map<StageFinding, VolumeFinding> findings = new EnumMap<>(StageFinding.class);
        if (kind != 'U') {
            findings.put(StageFinding.MNV, finding("WBF?".indexOf(kind) >= 0 ? present : 0.01));
            findings.put(StageFinding.MA, finding("GB".indexOf(kind) >= 0 ? present : 0.01));
            findings.put(StageFinding.DRUSEN, finding("EWGB?".indexOf(kind) >= 0 ? present : 0.01));
            findings.put(StageFinding.NORMAL, finding(kind == 'N' ? present : 0.01));
        }
        Stage stage = switch (kind) {
            case 'N' -> Stage.NORMAL;
            case 'E' -> Stage.EARLY_INTERMEDIATE;
            case 'W', 'B', '?' -> Stage.NEOVASCULAR;
            case 'G' -> Stage.GEOGRAPHIC_ATROPHY;
            case 'F' -> Stage.FLUID_CAUSE_UNKNOWN;
            case 'T' -> Stage.UNCLASSIFIED;
            case 'I' -> Stage.INDETERMINATE;
            default -> Stage.UNGRADABLE;
        };
        return new Staging(stage, confident, "made for a test", findings, List.of(), "no evidence");
    }

    private static VolumeFinding finding(double probability) {
        return new VolumeFinding(new DropoutRuns(List.of(probability)), 0.5, 0.8);
    }
}
