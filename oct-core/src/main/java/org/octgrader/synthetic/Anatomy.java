package org.octgrader.synthetic;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.octgrader.grading.Biomarker;

/** The shape of a drawn eye. All lengths are millimetres; x runs along a B-scan and y across, both from the fovea. */
final class Anatomy {
    static final double FIELD = 6;
    static final double DEPTH = 1.92;
    /** Hyperreflective foci lie at multiples of this. */
    static final double FOCUS_PITCH = 0.22;

    private record Lesion(Biomarker kind, double x, double y, double radius, double height) {
        /** Returns 1 at the centre, falling to 0 at the rim. */
        double dome(double atX, double atY) {
            return Math.max(0, 1 - ((atX - x) * (atX - x) + (atY - y) * (atY - y)) / (radius * radius));
        }
    }

    private final List<Lesion> lesions = new ArrayList<>();
    private final double level;
    private final double tilt;
    private final double curvature;

    /** {@code growth} scales the width of every lesion. */
    Anatomy(long seed, Set<Biomarker> kinds, double growth) {
        SplittableRandom random = new SplittableRandom(seed);
        level = random.nextDouble(0.95, 1.15);
        tilt = random.nextDouble(-0.03, 0.03);
        curvature = random.nextDouble(0.012);
        if (kinds.contains(Biomarker.DRUSEN)) {
            for (int i = 0; i < 14; i++) {
                double y = i < 3 ? 0 : random.nextDouble(-1.3, 1.3);
                double x = i < 3 ? (i - 1) * 1.3 + random.nextDouble(-0.2, 0.2) : random.nextDouble(-2, 2);
                lesions.add(new Lesion(
                        Biomarker.DRUSEN, x, y, random.nextDouble(0.16, 0.3), random.nextDouble(0.05, 0.09)));
            }
        }
        if (kinds.contains(Biomarker.SRF)) {
            lesions.add(new Lesion(Biomarker.SRF, random.nextDouble(-0.7, 0.7), 0, 0.9, random.nextDouble(0.1, 0.16)));
        }
        if (kinds.contains(Biomarker.IRC)) {
            for (int i = -2; i <= 2; i++) {
                for (int row = -1; row <= 1; row++) {
                    lesions.add(new Lesion(Biomarker.IRC, i * 0.33, row * 0.31, 0.16, random.nextDouble(0.08, 0.17)));
                }
            }
        }
        if (kinds.contains(Biomarker.GA)) {
            lesions.add(new Lesion(Biomarker.GA, random.nextDouble(-1.2, 1.2), 0, random.nextDouble(0.7, 1), 1));
        }
        Biomarker.LESIONS.stream().filter(kinds::contains).forEach(this::addAtFixedPlace);
        lesions.replaceAll(
                lesion -> new Lesion(lesion.kind(), lesion.x(), lesion.y(), lesion.radius() * growth, lesion.height()));
    }

    /** Adds the lesions that lie in the same place in every eye. */
    private void addAtFixedPlace(Biomarker kind) {
        switch (kind) {
            case IRF -> lesions.add(new Lesion(kind, 0.7, 0, 1.1, 0.17));
            case ERM -> lesions.add(new Lesion(kind, 1.1, 0, 0.9, 1));
            case ORA -> lesions.add(new Lesion(kind, -0.6, 0, 0.8, 1));
            case FPED -> lesions.add(new Lesion(kind, 0.2, 0, 1, 0.17));
            case HF ->
                List.of(-6, -5, -3, 3, 4, 5, 7)
                        .forEach(place -> lesions.add(new Lesion(kind, place * FOCUS_PITCH, 0, 0.035, 0.024)));
            case RPD ->
                List.of(-1.6, -1.25, -0.95, -0.5, 0.6, 0.9, 1.35, 1.65)
                        .forEach(x -> lesions.add(new Lesion(kind, x, 0, 0.075, 0.045)));
            default -> {}
        }
    }

    /** Returns the depth of Bruch's membrane, on which everything else is stacked. */
    double base(double x, double y) {
        return level + tilt * x - curvature * (x * x + y * y);
    }

    /** Returns the height of the highest lesion of a kind at a point, or 0. */
    double height(Biomarker kind, double x, double y) {
        double highest = 0;
        for (Lesion lesion : lesions) {
            if (lesion.kind() == kind) {
                double dome = lesion.dome(x, y);
                highest = Math.max(highest, lesion.height() * (kind == Biomarker.IRC ? Math.sqrt(dome) : dome));
            }
        }
        return highest;
    }

    /** Returns how much cysts thicken the retina round them. */
    double swelling(double x, double y) {
        boolean cysts = lesions.stream().anyMatch(lesion -> lesion.kind() == Biomarker.IRC);
        return cysts ? 0.19 * StrictMath.exp(-StrictMath.pow(x * x / 1.1 + y * y / 0.4, 2)) : 0;
    }

    List<Biomarker> lesionsAt(double y) {
        return lesions.stream()
                .filter(lesion -> lesion.dome(lesion.x(), y) > 0)
                .map(Lesion::kind)
                .toList();
    }
}
