package org.octgrader.annotate.storage;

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
    static Optional<PatientKey> namedIn(OctVolume volume) {
        return volume.details()
                .patient()
                .flatMap(PatientKey::identity)
                .map(identity -> new PatientKey(Digests.of(identity), "file"));
    }

    /**
     * For a scan that names no one, takes the topmost folder, which errs towards joining patients and so is safe. In an
     * upload it takes the level that the coordinator chose.
     */
    static PatientKey assumed(Path source, Workspace workspace) {
        return workspace
                .uploadOf(source)
                .map(upload -> ofFolder(
                        source,
                        upload,
                        UploadLayout.of(upload).map(UploadLayout::patientDepth).orElse(0),
                        workspace))
                .orElseGet(() -> ofFolder(source, workspace.root(), 1, workspace));
    }

    /** Takes as the patient the folder, or the file, that lies so many levels below {@code top} on the way to a source. */
    static PatientKey ofFolder(Path source, Path top, int depth, Workspace workspace) {
        Path patient = top;
        for (int level = 0; level < depth && !patient.equals(source); level++) {
            patient = patient.resolve(patient.relativize(source).getName(0));
        }
        return new PatientKey(Digests.of("folder " + workspace.relative(patient)), "folder");
    }

    private static Optional<String> identity(Patient patient) {
        return patient.id()
                .map(id -> "id " + id)
                .or(() -> patient.familyName()
                        .map(name -> "name " + List.of(name, patient.givenName(), patient.birthDate())))
                .map(identity -> identity.toLowerCase(Locale.ROOT));
    }
}
