package org.octgrader.quality;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;

/**
 * Checks that B-scans are one raster, in which neighbours resemble each other and are not the same. How much they differ
 * depends on the spacing, the noise and the disease, so each step is compared with the other steps of the same volume.
 */
final class Neighbours {
    /** Fewer B-scans than this have no usual step to compare with. */
    private static final int LEAST_BSCANS = 8;

    /** Neighbours that are further apart than this, as a rule, are not of one eye. */
    private static final double WIDEST_USUAL_STEP = 0.4;

    /**
     * Neighbours in a raster are more alike than B-scans a third of the volume apart. Where all are much alike, as in a
     * healthy eye, that is barely so; the limit on the ratio falls from its loosest as the usual step grows.
     */
    private static final double LOOSEST_NEAR_OVER_FAR = 0.95;

    private static final double TIGHTEST_NEAR_OVER_FAR = 0.55;
    private static final double TIGHTENING = 2.5;

    /** In a sparser raster, neighbours are themselves far apart. */
    private static final int LEAST_BSCANS_FOR_NEAR_AND_FAR = 15;

    /** A jump is this many times the usual step on both sides of it. A device's own file gets the benefit of the doubt. */
    private static final double JUMP_IN_PICTURES = 2.3;

    private static final double JUMP_IN_A_STATED_RASTER = 4;

    /** In a dense raster the steps are so small that a slight eye movement is several of them. */
    private static final double SMALLEST_JUMP = 0.08;

    /** A lesion can begin in one step, so beside one a jump must be larger. */
    private static final double SMALLEST_JUMP_AT_A_LESION = 0.17;

    private static final int STEPS_EACH_SIDE = 3;
    private static final int FAR_PAIRS = 15;

    private final List<Integer> positions;
    private final List<Fingerprint> prints;

    /** Takes the graded B-scans, in order, with their positions in the volume. */
    Neighbours(List<Integer> positions, List<Fingerprint> prints) {
        this.positions = positions;
        this.prints = prints;
    }

    List<Notice> copies() {
        Set<Long> seen = new HashSet<>();
        List<Integer> copies = new ArrayList<>();
        for (int i = 0; i < prints.size(); i++) {
            if (!seen.add(prints.get(i).digest()) || (i > 0 && prints.get(i).isCopyOf(prints.get(i - 1)))) {
                copies.add(positions.get(i));
            }
        }
        String text = "the pictures are not one raster: " + copies.size() + " of them "
                + (copies.size() == 1 ? "is a copy of another" : "are copies of others");
        return copies.isEmpty() ? List.of() : List.of(new Notice(NoticeCode.REPEATED_BSCANS, text, copies));
    }

    /** A stated raster is one whose file says that it is. The predicate is that of {@link PictureChecks#rasterFaults}. */
    List<Notice> breaks(boolean stated, IntPredicate deformed) {
        int count = prints.size();
        if (count < LEAST_BSCANS) {
            return List.of();
        }
        // Across ungradable B-scans, the distance is shared among the steps that they hide.
        double[] steps = IntStream.range(0, count - 1)
                .mapToDouble(i -> distance(i, i + 1) / (positions.get(i + 1) - positions.get(i)))
                .toArray();
        double usual = Median.of(steps);
        if (usual > WIDEST_USUAL_STEP || (!stated && isAsFarAsAny(usual))) {
            return List.of(new Notice(
                    NoticeCode.BROKEN_RASTER,
                    "the pictures are not one raster: neighbours are no more alike than any others, as when they are"
                            + " unrelated or out of order"));
        }
        double jump = stated ? JUMP_IN_A_STATED_RASTER : JUMP_IN_PICTURES;
        return IntStream.range(1, count - 2)
                .filter(i -> isJump(steps, i, jump, deformed))
                .mapToObj(i -> new Notice(
                        NoticeCode.BROKEN_RASTER,
                        "the pictures may not be one raster: the retina jumps between B-scans " + positions.get(i)
                                + " and " + positions.get(i + 1)
                                + " (counted from 0), as when eyes are mixed, B-scans are"
                                + " missing or the eye moved",
                        List.of(positions.get(i), positions.get(i + 1))))
                .limit(1)
                .toList();
    }

    /** One odd B-scan is no jump, so the B-scans next but one must differ as much. */
    private boolean isJump(double[] steps, int i, double ratio, IntPredicate deformed) {
        boolean lesion = deformed.test(positions.get(i)) || deformed.test(positions.get(i + 1));
        double smallest = lesion ? SMALLEST_JUMP_AT_A_LESION : SMALLEST_JUMP;
        double before = Median.of(steps, Math.max(0, i - STEPS_EACH_SIDE), i);
        double after = Median.of(steps, i + 1, Math.min(steps.length, i + 1 + STEPS_EACH_SIDE));
        double limit = Math.max(smallest, ratio * Math.max(before, after));
        return steps[i] > limit && distance(i - 1, i + 1) > limit && distance(i, i + 2) > limit;
    }

    private boolean isAsFarAsAny(double usualStep) {
        int count = prints.size();
        double far = Median.of(IntStream.range(0, FAR_PAIRS)
                .map(pair -> pair * count / FAR_PAIRS)
                .mapToDouble(i -> distance(i, (i + count / 3) % count))
                .toArray());
        return count >= LEAST_BSCANS_FOR_NEAR_AND_FAR
                && usualStep > far * Math.max(TIGHTEST_NEAR_OVER_FAR, LOOSEST_NEAR_OVER_FAR - TIGHTENING * usualStep);
    }

    private double distance(int first, int second) {
        return prints.get(first).distanceTo(prints.get(second));
    }
}
