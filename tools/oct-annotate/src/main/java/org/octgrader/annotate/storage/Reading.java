package org.octgrader.annotate.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.octgrader.annotate.storage.ScanFinder.Source;
import org.octgrader.errors.InputException;
import org.octgrader.io.OctFile;
import org.octgrader.io.OctFiles;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.SeriesInfo;
import org.octgrader.scan.Spacing;

/**
 * What decoding a file or folder showed, without its pixels.
 *
 * @param series those that are sound
 * @param problem why the source, or one of its series, cannot be read
 */
record Reading(Source source, List<Series> series, @Nullable String problem) {
    /** {@code patient} is empty where the file names no one. */
    record Series(
            int number,
            String digest,
            int bScans,
            int width,
            int height,
            Spacing spacing,
            @Nullable String eye,
            Optional<PatientKey> patient,
            String warnings) {}

    // Only decoding tells how many B-scans are sound, and it keeps a damaged scan from ever reaching a grader.
    static Reading of(Source source, Workspace workspace) {
        List<Series> sound = new ArrayList<>();
        String problem = null;
        try {
            OctFile file = OctFiles.open(source.path());
            for (SeriesInfo info : file.series()) {
                try {
                    sound.add(summarise(file.read(info.series())));
                } catch (InputException e) {
                    problem = workspace.describe(e);
                }
            }
        } catch (InputException e) {
            problem = workspace.describe(e);
        }
        return new Reading(source, sound, problem);
    }

    private static Series summarise(OctVolume volume) {
        return new Series(
                volume.series(),
                Digests.of(volume),
                volume.bScans().size(),
                volume.width(),
                volume.height(),
                volume.spacing(),
                volume.laterality().map(Laterality::name).orElse(null),
                PatientKey.namedIn(volume),
                String.join("; ", volume.warnings()));
    }
}
