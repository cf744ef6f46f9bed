package org.octgrader.annotate.study;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.octgrader.grading.Biomarker;

/** The labels that every study asks for, with their keys and definitions. */
final class StandardLabels {
    static final List<ProtocolLabel> B_SCAN_LESIONS = List.of(
            lesion(
                    Biomarker.SRF,
                    "1",
                    "The photoreceptors are lifted off the bright pigment epithelium (RPE) by a dark gap. A gap below the RPE does not count."),
            lesion(
                    Biomarker.IRF,
                    "2",
                    "The retina is swollen, with a darker, spongy texture, or it holds a cyst. Marking cysts marks this too."),
            lesion(
                    Biomarker.IRC,
                    "3",
                    "At least one dark, rounded cavity with a sharp edge lies within the retina. Leave out vessel shadows, and tubulations, which have a bright rim."),
            lesion(
                    Biomarker.HF,
                    "4",
                    "Separate specks or clusters within the retina match the RPE in brightness. Count hard exudates; leave out the vessels of the inner layers."),
            lesion(
                    Biomarker.DRUSEN,
                    "5",
                    "The RPE rises in single or merging mounds whose filling is an even mid-grey. Count a drusenoid detachment."),
            lesion(
                    Biomarker.RPD,
                    "6",
                    "Deposits sit on top of the RPE, which stays flat, as little peaks or ripples that push up or break through the ellipsoid zone."),
            lesion(
                    Biomarker.ERM,
                    "7",
                    "A fine bright sheet lies on the retina's inner face, which may be puckered or stand slightly clear of it. Do not mistake the nerve fibre layer or a detached hyaloid for it."),
            lesion(
                    Biomarker.GA,
                    "8",
                    "For 250 µm or more, both RPE and photoreceptors are gone, and the choroid below lights up. That is a 24th of a 6 mm scan."),
            lesion(
                    Biomarker.ORA,
                    "9",
                    "Along a distinct length the ellipsoid zone is gone and the outer nuclear layer is thin, while the RPE below survives."),
            lesion(
                    Biomarker.FPED,
                    "0",
                    "The RPE is raised unevenly over mixed or stratified tissue. Count a fibrovascular scar; leave out a dome that holds only clear fluid."));

    static final ProtocolLabel HEALTHY =
            clear("HEALTHY", "You can judge the B-scan, and it shows none of the listed lesions.");
    static final ProtocolLabel UNGRADABLE_B_SCAN =
            ungradable("The retina is too faint, noisy or cut off for you to judge this B-scan.");

    /** Each has the key of the same lesion on a B-scan. */
    static final List<ProtocolLabel> VOLUME = List.of(
            finding(
                    Biomarker.IRC,
                    "MNV",
                    "1",
                    "fluid",
                    "Intraretinal or subretinal fluid on any B-scan, whatever its cause."),
            finding(Biomarker.DRUSEN, "DRUSEN", "5", "drusen", "Drusen on any B-scan."),
            finding(
                    Biomarker.GA,
                    "MA",
                    "8",
                    "macular atrophy",
                    "On any B-scan, pigment epithelium and outer retina are both missing for 250 µm or more."),
            clear("NORMAL", "No fluid, atrophy or drusen anywhere in the volume."),
            ungradable("Too much of the macula is missing or unreadable for you to judge the volume."));

    /** The label that a volume has when one of its B-scans has a lesion. */
    static final Map<String, String> IN_VOLUME =
            Map.of("SRF", "MNV", "IRF", "MNV", "IRC", "MNV", "DRUSEN", "DRUSEN", "GA", "MA");

    private StandardLabels() {}

    private static ProtocolLabel lesion(Biomarker biomarker, String key, String definition) {
        String implied = biomarker.equals(Biomarker.IRC) ? Biomarker.IRF.name() : null;
        return new ProtocolLabel(
                biomarker.name(), key, biomarker.description(), definition, false, implied, biomarker.name());
    }

    private static ProtocolLabel finding(Biomarker example, String code, String key, String name, String definition) {
        return new ProtocolLabel(code, key, name, definition, false, null, example.name());
    }

    private static ProtocolLabel clear(String code, String definition) {
        return new ProtocolLabel(code, "H", code.toLowerCase(Locale.ROOT), definition, true, null, "HEALTHY");
    }

    private static ProtocolLabel ungradable(String definition) {
        String code = ProtocolLabel.UNGRADABLE;
        return new ProtocolLabel(code, "X", "can't grade", definition, true, null, code);
    }
}
