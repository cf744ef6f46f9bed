package org.octgrader.timeline;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.octgrader.staging.ScreeningPolicy;
import org.octgrader.staging.Stage;
import org.octgrader.timeline.Onset.Certainty;

/** Goes through an eye's days in order until one stage is established. */
final class OnsetSearch {
    private final Stage stage;
    private final ScreeningPolicy policy;
    private final List<Onset> onsets = new ArrayList<>();
    private @Nullable Visit lastWithout;
    // The first hint, and the first unconfident positive, since the last negative.
    private @Nullable Visit firstHint;
    private @Nullable Visit firstWeak;

    private OnsetSearch(Stage stage, ScreeningPolicy policy) {
        this.stage = stage;
        this.policy = policy;
    }

    static List<Onset> find(Stage stage, Collection<List<Visit>> days, ScreeningPolicy policy) {
        return new OnsetSearch(stage, policy).through(days);
    }

    private List<Onset> through(Collection<List<Visit>> days) {
        for (List<Visit> day : days) {
            // The scans of one day count once: a repeat shares its artefacts with the first, and may be a copy.
            Visit strongest = Collections.max(
                    day,
                    Comparator.comparing(this::sign)
                            .thenComparing(visit -> visit.staging().confident()));
            boolean denied = day.stream()
                    .anyMatch(visit ->
                            sign(visit) == Sign.NEGATIVE && visit.staging().confident());
            Sign sign = denied ? sign(strongest).contradicted() : sign(strongest);
            if (sign == Sign.FIRM || (sign == Sign.WEAK && firstWeak != null)) {
                establish(strongest);
                return onsets;
            } else if (sign == Sign.NEGATIVE) {
                dropHint(Certainty.NOT_SEEN_AGAIN);
                lastWithout = strongest;
            } else if (sign != Sign.SILENT) {
                firstHint = firstHint == null ? strongest : firstHint;
                firstWeak = sign == Sign.WEAK ? strongest : firstWeak;
            }
        }
        dropHint(Certainty.SUSPECTED);
        return onsets;
    }

    private void establish(Visit deciding) {
        boolean confident = firstWeak == null
                && (lastWithout == null || lastWithout.staging().confident());
        add(firstWeak == null ? deciding : firstWeak, confident ? Certainty.CONFIDENT : Certainty.LIKELY);
    }

    private void dropHint(Certainty certainty) {
        if (firstHint != null) {
            add(firstHint, certainty);
        }
        firstHint = null;
        firstWeak = null;
    }

    private void add(Visit firstWith, Certainty certainty) {
        onsets.add(new Onset(stage, Optional.ofNullable(lastWithout), firstWith, certainty));
    }

    private Sign sign(Visit visit) {
        return Sign.of(visit, stage, policy);
    }
}
