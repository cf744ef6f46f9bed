package org.octgrader.timeline;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.octgrader.staging.ScreeningPolicy;
import org.octgrader.staging.Stage;
import org.octgrader.staging.StageFinding;

/**
 * How one eye moved from normal through early/intermediate to late AMD, after Leingang et al. (2023). Immutable.
 *
 * <p>An eye only moves forward: it stays neovascular after treatment has dried the retina, and keeps geographic atrophy
 * until fluid appears. So a stage must be established first, by one confident scan, or by unconfident ones on two days
 * with no negative between them. Fluid of unknown cause, and a call that fails the screening policy, establish nothing.
 */
public final class Timeline {
    /** The stages that have an onset, in the order in which an eye can pass through them. */
    public static final List<Stage> STAGES =
            List.of(Stage.EARLY_INTERMEDIATE, Stage.GEOGRAPHIC_ATROPHY, Stage.NEOVASCULAR);

    private final NavigableMap<LocalDate, List<Visit>> days;
    private final List<Onset> onsets;
    private final ScreeningPolicy policy;

    private Timeline(Collection<Visit> visits, ScreeningPolicy policy) {
        this.policy = policy;
        days = visits.stream()
                .sorted(Comparator.comparing(Visit::scan))
                .collect(Collectors.groupingBy(Visit::date, TreeMap::new, Collectors.toList()));
        List<Onset> found = new ArrayList<>(OnsetSearch.find(Stage.GEOGRAPHIC_ATROPHY, days.values(), policy));
        found.addAll(OnsetSearch.find(Stage.NEOVASCULAR, days.values(), policy));
        // A dried retina with drusen is no onset of early AMD.
        LocalDate late = found.stream()
                .filter(Onset::isEstablished)
                .map(onset -> onset.firstWith().date())
                .min(Comparator.naturalOrder())
                .orElse(LocalDate.MAX);
        found.addAll(
                OnsetSearch.find(Stage.EARLY_INTERMEDIATE, days.headMap(late).values(), policy));
        found.sort(Comparator.comparing(onset -> onset.firstWith().date()));
        onsets = List.copyOf(found);
    }

    /** Returns the timeline of one eye's scans, in any order, under the published screening policy. */
    public static Timeline of(Collection<Visit> visits) {
        return of(visits, ScreeningPolicy.PUBLISHED);
    }

    /** Returns the timeline of one eye's scans, in any order; there must be at least one. */
    public static Timeline of(Collection<Visit> visits, ScreeningPolicy policy) {
        if (visits.isEmpty()) {
            throw new IllegalArgumentException("A timeline needs at least one visit");
        }
        return new Timeline(visits, policy);
    }

    /** Returns the scans by date. */
    public List<Visit> visits() {
        return days.values().stream().flatMap(List::stream).toList();
    }

    /** Returns every onset by date, established or not. */
    public List<Onset> onsets() {
        return onsets;
    }

    /** Returns the established onset of a stage. None does not mean that the eye is free of it. */
    public Optional<Onset> onset(Stage stage) {
        return onsets.stream()
                .filter(onset -> onset.stage() == stage && onset.isEstablished())
                .findFirst();
    }

    /** Returns the stage at the last visit. */
    public Stage stage() {
        return stageOn(days.lastKey());
    }

    /**
     * Returns the furthest stage established by a day. Failing that, the eye is {@code NORMAL} if its latest visit by then
     * says so, and otherwise {@code INDETERMINATE}: an older normal scan says nothing of what came after it.
     */
    public Stage stageOn(LocalDate date) {
        return STAGES.stream()
                .filter(stage -> onset(stage)
                        .filter(onset -> !onset.firstWith().date().isAfter(date))
                        .isPresent())
                .reduce((earlier, further) -> further)
                .orElseGet(() -> isNormal(latestVisit(date)) ? Stage.NORMAL : Stage.INDETERMINATE);
    }

    /**
     * Returns whether a confident scan shows {@link #stage()}, no further stage is suspected, and the last visit could have
     * shown one.
     */
    public boolean isConfident() {
        return isFirmlyShown() && suspected().isEmpty() && !isOutOfDate();
    }

    /** Returns the stages beyond {@link #stage()} that the latest scans hint at without establishing them. */
    public List<Stage> suspected() {
        int reached = STAGES.indexOf(stage());
        return onsets.stream()
                .filter(onset -> onset.certainty() == Onset.Certainty.SUSPECTED)
                .map(Onset::stage)
                .filter(stage -> STAGES.indexOf(stage) > reached)
                .toList();
    }

    /** Returns the findings that were assessed at no visit, whose onsets cannot have been found. */
    public List<StageFinding> notAssessed() {
        List<Visit> visits = visits();
        return Arrays.stream(StageFinding.values())
                .filter(finding -> visits.stream()
                        .allMatch(visit -> visit.staging().finding(finding).isEmpty()
                                && !visit.unstaged().contains(finding)))
                .toList();
    }

    /** Returns the stage with its doubts, such as "normal, not confident; atrophy not assessed". */
    public String summary() {
        Stage stage = stage();
        StringJoiner text = new StringJoiner("; ")
                .add(stage.description() + (isFirmlyShown() || stage == Stage.INDETERMINATE ? "" : ", not confident"));
        for (Stage further : suspected()) {
            text.add(further.description() + " suspected ("
                    + Sign.findingOf(further).description() + " seen)");
        }
        if (isOutOfDate() && suspected().isEmpty()) {
            text.add("last visit " + inWords(days.lastEntry().getValue()));
        }
        if (stage == Stage.INDETERMINATE) {
            days.descendingMap().entrySet().stream()
                    .filter(day -> isNormal(day.getValue()))
                    .findFirst()
                    .ifPresent(day -> text.add("last normal on " + day.getKey()));
        }
        if (visits().stream().allMatch(visit -> visit.staging().findings().isEmpty())) {
            return text.add("no scan has a volume stage").toString();
        }
        String missing = notAssessed().stream().map(StageFinding::description).collect(Collectors.joining(", "));
        return text + (missing.isEmpty() ? "" : "; " + missing + " not assessed");
    }

    @Override
    public String toString() {
        return summary() + onsets.stream().map(onset -> "\n  " + onset).collect(Collectors.joining());
    }

    private boolean isFirmlyShown() {
        Stage stage = stage();
        List<Visit> witnesses = stage == Stage.NORMAL ? days.lastEntry().getValue() : visits();
        return onset(stage)
                        .filter(onset -> onset.certainty() == Onset.Certainty.CONFIDENT)
                        .isPresent()
                || witnesses.stream().map(Visit::staging).anyMatch(scan -> scan.stage() == stage && scan.confident());
    }

    /** Returns whether the eye may have moved on unseen, because its last visit says nothing of fluid either way. */
    private boolean isOutOfDate() {
        return stage() != Stage.NEOVASCULAR
                && days.lastEntry().getValue().stream()
                        .allMatch(visit -> Sign.of(visit, Stage.NEOVASCULAR, policy) == Sign.SILENT);
    }

    private List<Visit> latestVisit(LocalDate date) {
        Map.Entry<LocalDate, List<Visit>> day = days.floorEntry(date);
        return day == null ? List.of() : day.getValue();
    }

    // A failed repeat, or a line scan that shows nothing, says nothing against the volume beside it.
    private static boolean isNormal(List<Visit> day) {
        List<Stage> stages = day.stream()
                .map(visit -> visit.staging().stage())
                .filter(stage -> stage != Stage.INDETERMINATE && stage != Stage.UNGRADABLE)
                .distinct()
                .toList();
        return stages.equals(List.of(Stage.NORMAL))
                && day.stream().allMatch(visit -> visit.unstaged().isEmpty());
    }

    private static String inWords(List<Visit> day) {
        return day.stream()
                .map(visit -> visit.staging().stage().description())
                .distinct()
                .collect(Collectors.joining(" and "));
    }
}
