package org.octgrader.annotate;

import io.javalin.http.BadRequestResponse;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.Biomarker;

/**
 * What a grader can say of a B-scan or of a whole volume: the labels, their keys and their definitions.
 *
 * @param labels in the order of the page; "can't grade" comes last
 * @param clear the label that means none of the others
 */
record Protocol(List<Label> labels, String clear) {
    static final String UNGRADABLE = "UNGRADABLE";

    /**
     * One button.
     *
     * @param alone whether it rules out every other label
     * @param implies the label that is present whenever this one is
     */
    record Label(
            String code,
            String key,
            String name,
            String definition,
            boolean alone,
            @Nullable String implies) {}

    static final Protocol B_SCAN = new Protocol(
            Stream.concat(
                            Biomarker.ALL.stream().map(Protocol::label),
                            Stream.of(ungradable(
                                    "The retina is too faint, noisy or cut off for you to judge this B-scan.")))
                    .toList(),
            Biomarker.HEALTHY.name());

    static final Protocol VOLUME = new Protocol(
            List.of(
                    new Label(
                            "MNV",
                            "1",
                            "fluid",
                            "Cysts or subretinal fluid on any B-scan, whatever their cause.",
                            false,
                            null),
                    new Label(
                            "MA",
                            "2",
                            "macular atrophy",
                            "On any B-scan, pigment epithelium and outer retina are both missing for 250 µm or more.",
                            false,
                            null),
                    new Label("DRUSEN", "3", "drusen", "Drusen on any B-scan.", false, null),
                    new Label(
                            "NORMAL", "H", "normal", "No fluid, atrophy or drusen anywhere in the volume.", true, null),
                    ungradable("Too much of the macula is missing or unreadable for you to judge the volume.")),
            "NORMAL");

    static Protocol of(boolean wholeVolume) {
        return wholeVolume ? VOLUME : B_SCAN;
    }

    /** Returns the codes that are columns of a label table. */
    List<String> columns() {
        return labels.stream()
                .map(Label::code)
                .filter(code -> !code.equals(UNGRADABLE))
                .toList();
    }

    /** Returns a grade as it is stored, and refuses one that is empty or contradicts itself. */
    String encode(Set<String> codes) {
        List<Label> chosen =
                labels.stream().filter(label -> codes.contains(label.code())).toList();
        if (chosen.isEmpty() || chosen.size() != codes.size()) {
            throw new BadRequestResponse("A grade is one or more of " + columns() + ", or " + UNGRADABLE + ".");
        }
        for (Label label : chosen) {
            if (label.alone() && chosen.size() > 1) {
                throw new BadRequestResponse(label.code() + " cannot go with another label.");
            }
            if (label.implies() != null && !codes.contains(label.implies())) {
                throw new BadRequestResponse(label.code() + " needs " + label.implies() + " too.");
            }
        }
        return chosen.stream().map(Label::code).collect(Collectors.joining(" "));
    }

    static List<String> decode(String stored) {
        return stored.isEmpty() ? List.of() : List.of(stored.split(" "));
    }

    private static Label ungradable(String definition) {
        return new Label(UNGRADABLE, "X", "can't grade", definition, true, null);
    }

    private static Label label(Biomarker biomarker) {
        boolean healthy = biomarker == Biomarker.HEALTHY;
        return new Label(
                biomarker.name(),
                healthy ? "H" : Integer.toString((Biomarker.ALL.indexOf(biomarker) + 1) % 10),
                biomarker.description(),
                definition(biomarker),
                healthy,
                biomarker == Biomarker.IRC ? Biomarker.IRF.name() : null);
    }

    private static String definition(Biomarker biomarker) {
        return switch (biomarker) {
            case SRF ->
                "The photoreceptors are lifted off the bright pigment epithelium (RPE) by a dark gap. A gap below the RPE does not count.";
            case IRF ->
                "The retina is swollen, with a darker, spongy texture, or it holds a cyst. Marking cysts marks this too.";
            case IRC ->
                "At least one dark, rounded cavity with a sharp edge lies within the retina. Leave out vessel shadows, and tubulations, which have a bright rim.";
            case HF ->
                "Separate specks or clusters within the retina match the RPE in brightness. Count hard exudates; leave out the vessels of the inner layers.";
            case DRUSEN ->
                "The RPE rises in single or merging mounds whose filling is an even mid-grey. Count a drusenoid detachment.";
            case RPD ->
                "Deposits sit on top of the RPE, which stays flat, as little peaks or ripples that push up or break through the ellipsoid zone.";
            case ERM ->
                "A fine bright sheet lies on the retina's inner face, which may be puckered or stand slightly clear of it. Do not mistake the nerve fibre layer or a detached hyaloid for it.";
            case GA ->
                "For 250 µm or more, both RPE and photoreceptors are gone, and the choroid below lights up. That is a 24th of a 6 mm scan.";
            case ORA ->
                "Along a distinct length the ellipsoid zone is gone and the outer nuclear layer is thin, while the RPE below survives.";
            case FPED ->
                "The RPE is raised unevenly over mixed or stratified tissue. Count a fibrovascular scar; leave out a dome that holds only clear fluid.";
            case HEALTHY -> "You can judge the B-scan, and it shows none of the ten biomarkers.";
        };
    }
}
