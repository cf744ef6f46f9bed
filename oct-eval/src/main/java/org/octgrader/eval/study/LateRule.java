package org.octgrader.eval.study;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.octgrader.staging.BScanRules;

/** The ways of calling a volume late (fluid or atrophy) that Leingang et al. (2023) compare. */
public enum LateRule {
    /** The volume model, on every volume. */
    MODEL("Model, all volumes"),
    /** The volume model, where it is confident of one late finding or both. */
    MODEL_ONE_CONFIDENT("Model, at least one late finding confident"),
    /** The volume model, where it is confident of both late findings. */
    MODEL_BOTH_CONFIDENT("Model, both late findings confident"),
    /** Late when any B-scan is. */
    ANY_B_SCAN("Any B-scan"),
    /** Late when a tenth of the B-scans are. */
    TEN_PERCENT("10% of B-scans"),
    /** Late when 15% of the B-scans are. */
    FIFTEEN_PERCENT("15% of B-scans"),
    /** Late when the B-scan model calls the central B-scan late. */
    CENTRAL_B_SCAN("Central B-scan"),
    /** Late when the reference grade of the central B-scan is. */
    CENTRAL_B_SCAN_TRUTH("Central B-scan's reference grade");

    private final String title;

    LateRule(String title) {
        this.title = title;
    }

    /** Returns the rule in words. */
    public String title() {
        return title;
    }

    Optional<Boolean> call(StagedVolume volume) {
        return switch (this) {
            case MODEL -> volume.calledLate();
            case MODEL_ONE_CONFIDENT -> volume.calledLate().filter(late -> volume.confidentLateFindings() >= 1);
            case MODEL_BOTH_CONFIDENT -> volume.calledLate().filter(late -> volume.confidentLateFindings() == 2);
            case ANY_B_SCAN -> fromBScans(volume, BScanRules::any);
            case TEN_PERCENT -> atLeastPercent(volume, 10);
            case FIFTEEN_PERCENT -> atLeastPercent(volume, 15);
            case CENTRAL_B_SCAN -> fromBScans(volume, BScanRules::central);
            case CENTRAL_B_SCAN_TRUTH -> volume.centralBScanIsLate();
        };
    }

    static Optional<Boolean> atLeastPercent(StagedVolume volume, int percent) {
        return fromBScans(volume, late -> BScanRules.atLeastPercent(late, percent));
    }

    private static Optional<Boolean> fromBScans(StagedVolume volume, Predicate<List<Boolean>> rule) {
        return volume.lateBScans().isEmpty() ? Optional.empty() : Optional.of(rule.test(volume.lateBScans()));
    }
}
