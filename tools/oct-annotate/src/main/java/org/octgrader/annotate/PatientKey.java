package org.octgrader.annotate;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;

/**
 * What ties scans to one patient, so that training never tests on a patient whom it has seen.
 *
 * @param digest equal for the scans of one patient; the details themselves are not kept
 * @param origin {@code file} where the scan names its patient, and otherwise {@code folder}
 */
record PatientKey(String digest, String origin) {
    /** Where the scan names no one, takes the topmost folder: that errs towards joining patients, which is safe. */
    static PatientKey of(OctVolume volume, Path source, Workspace workspace) {
        Path below = workspace.root().relativize(source);
        int depth = Math.min(below.getNameCount(), source.startsWith(workspace.uploads()) ? 2 : 1);
        return volume.details()
                .patient()
                .flatMap(PatientKey::identity)
                .map(identity -> new PatientKey(Digests.of(identity), "file"))
                .orElseGet(() -> new PatientKey(
                        Digests.of(
                                "folder " + workspace.relative(workspace.root().resolve(below.subpath(0, depth)))),
                        "folder"));
    }

    private static Optional<String> identity(Patient patient) {
        return patient.id()
                .map(id -> "id " + id)
                .or(() -> patient.familyName()
                        .map(name -> "name " + List.of(name, patient.givenName(), patient.birthDate())))
                .map(identity -> identity.toLowerCase(Locale.ROOT));
    }
}
