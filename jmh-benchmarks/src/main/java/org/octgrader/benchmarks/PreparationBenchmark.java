package org.octgrader.benchmarks;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.octgrader.benchmarks.support.Timed;
import org.octgrader.bundle.Bundle;
import org.octgrader.quality.BScanFinder;
import org.octgrader.quality.Guard;
import org.octgrader.quality.PictureChecks;
import org.octgrader.quality.QualityIndex;
import org.octgrader.quality.RetinaBand;
import org.octgrader.quality.Ungradable;
import org.octgrader.resampling.ModelInput;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Region;
import org.octgrader.synthetic.SyntheticRetina;
import org.openjdk.jmh.annotations.Benchmark;

/** Each step that one B-scan of 512 x 496 takes before the model, on one core. */
public class PreparationBenchmark extends Timed {
    private final OctVolume volume = SyntheticRetina.of(1).volume(1);
    private final BScan scan = volume.bScans().get(0);
    private final OctVolume picture = OctVolume.of(List.of(scan));
    private final OctVolume folder = OctVolume.of(List.of(scan, scan));
    private final RetinaBand band = RetinaBand.locate(scan.image());
    private final ModelInput input = Bundle.embedded().manifest().biomarkers().input();

    @Benchmark
    public RetinaBand locate() {
        return RetinaBand.locate(scan.image());
    }

    @Benchmark
    public Optional<Ungradable> guard() {
        return Guard.check(volume, band);
    }

    @Benchmark
    public Region findInAPicture() {
        return BScanFinder.find(picture);
    }

    /** A plain picture is also checked for a second B-scan. */
    @Benchmark
    public Optional<Ungradable> guardAPicture() {
        return Guard.check(picture, band);
    }

    @Benchmark
    public PictureChecks pictureChecks() {
        PictureChecks checks = new PictureChecks(folder);
        checks.add(0, band);
        return checks;
    }

    @Benchmark
    public OptionalDouble qualityIndex() {
        return QualityIndex.of(scan.image());
    }

    @Benchmark
    public GreyImage resample() {
        return input.frame(scan, band).picture();
    }
}
