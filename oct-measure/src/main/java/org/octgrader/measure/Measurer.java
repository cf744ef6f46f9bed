package org.octgrader.measure;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.VolumeBiomarkers;
import org.octgrader.host.NativeFolder;
import org.octgrader.measure.change.Comparison;
import org.octgrader.measurement.Change;
import org.octgrader.measurement.GridCentre;
import org.octgrader.measurement.Measurements;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;

/**
 * Measures the retina in a scan, and its change between two scans.
 *
 * <pre>{@code
 * Measurements measured = Measurer.create().measure(volume, grader.grade(volume));
 * measured.figures().drusen().volumeMm3();
 * }</pre>
 *
 * <p>Immutable and safe to share between threads; there is nothing to close. B-scans are measured side by side on the
 * grader's threads inside {@code grader.runOnThreads}, and elsewhere in the calling thread's fork-join pool or the common
 * one. The first call loads OpenCV.
 */
public final class Measurer {
    final GridCentre centre;
    final boolean usesFileBoundaries;
    final @Nullable FirstBScan first;

    private Measurer(GridCentre centre, boolean usesFileBoundaries, @Nullable FirstBScan first) {
        this.centre = centre;
        this.usesFileBoundaries = usesFileBoundaries;
        this.first = first;
    }

    /** Returns a measurer that centres the grid on the fovea, and takes any boundaries that the file holds. */
    public static Measurer create() {
        return new Measurer(GridCentre.FOVEA, true, null);
    }

    /** Returns a measurer that centres the grid here. Where no fovea is found, it is centred on the scan. */
    public Measurer centredOn(GridCentre place) {
        return new Measurer(Objects.requireNonNull(place), usesFileBoundaries, first);
    }

    /** Returns a measurer that finds every boundary itself, so that scans from different files are measured alike. */
    public Measurer ignoringFileBoundaries() {
        return new Measurer(centre, false, first);
    }

    /** Returns a measurer that takes a raster whose file gives no direction to be horizontal, and to start here. */
    public Measurer firstBScan(FirstBScan place) {
        return new Measurer(centre, usesFileBoundaries, Objects.requireNonNull(place));
    }

    /** Measures all but the areas of biomarkers, which need a grading. */
    public Measurements measure(OctVolume volume) {
        return withOpenCv(() -> new Survey(this, volume, null).measure());
    }

    /**
     * Measures everything, in the B-scans that were graded.
     *
     * @throws IllegalArgumentException if the grading has another number of B-scans than the volume
     */
    public Measurements measure(OctVolume volume, Grading grading) {
        return measure(volume, grading.biomarkers());
    }

    /** Measures everything, with biomarkers from any source, such as a grader's own marks. */
    public Measurements measure(OctVolume volume, VolumeBiomarkers biomarkers) {
        if (biomarkers.bScans().size() != volume.bScans().size()) {
            throw new IllegalArgumentException(
                    "A grading of " + biomarkers.bScans().size() + " B-scans is not that of " + volume);
        }
        return withOpenCv(() -> new Survey(this, volume, biomarkers).measure());
    }

    /**
     * Aligns two scans of one eye, and returns what changed. The grid is the earlier scan's.
     *
     * @throws org.octgrader.errors.UnsupportedInputException if either is no raster of known spacing, or they do not
     *     register
     */
    public static Change compare(Measurements earlier, Measurements later) {
        return withOpenCv(() -> Comparison.of(earlier, later));
    }

    private static <T> T withOpenCv(Supplier<T> work) {
        try {
            return work.get();
        } catch (LinkageError e) {
            throw NativeFolder.JAVACPP.explain("OpenCV", "org.octgrader:oct-opencv (of type pom)", e);
        }
    }
}
