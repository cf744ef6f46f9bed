package org.octgrader.annotate.storage;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.octgrader.errors.MalformedInputException;

/**
 * How the coordinator said that an upload is to be read. It is kept in the upload's folder, so that it holds whenever
 * the folder is read again.
 *
 * @param picturesApart whether the pictures of a folder are lone B-scans, not a volume
 * @param patientDepth 0 where the whole upload is one patient, 1 where each of its entries is, 2 for their entries
 */
public record UploadLayout(boolean picturesApart, int patientDepth) {
    private static final String FILE = ".layout.json";
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Returns nothing where no layout was chosen, as for a folder that was copied in. */
    static Optional<UploadLayout> of(Path upload) {
        Path file = upload.resolve(FILE);
        try {
            return Files.exists(file)
                    ? Optional.of(JSON.readValue(file.toFile(), UploadLayout.class))
                    : Optional.empty();
        } catch (IOException e) {
            throw new MalformedInputException(
                    file.toString(),
                    "cannot be read",
                    "Restore it, or delete it to have the upload read like any other folder",
                    e);
        }
    }

    void write(Path upload) throws IOException {
        JSON.writeValue(upload.resolve(FILE).toFile(), this);
    }
}
