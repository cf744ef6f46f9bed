package org.octgrader.cohort.archive;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.octgrader.io.tables.SheetHeader;
import org.octgrader.io.tables.SheetReader;
import org.octgrader.io.tables.SheetRow;
import org.octgrader.labels.PatientIds;
import org.octgrader.scan.Laterality;

/** Reads a table of scans: {@code path}, and optionally {@code patient}, {@code eye}, {@code date} and {@code series}. */
public final class Manifest {
    /**
     * One row. Without a series it speaks of all the series of its file.
     *
     * @param line its line in the manifest, from 1
     * @param brokenId whether a spreadsheet's error stands in place of its patient
     */
    public record Row(
            int line,
            ScanItem item,
            OptionalInt series,
            Optional<String> patient,
            boolean brokenId,
            Optional<Laterality> eye,
            Optional<LocalDate> date) {
        @Override
        public String toString() {
            return "Row[withheld]";
        }
    }

    private Manifest() {}

    /** Hands over each row, in order. A cell that cannot be understood stops the reading. */
    public static void forEachRow(Path file, Consumer<Row> visitor) {
        SheetReader sheet = SheetReader.open(file, "path");
        SheetHeader header = sheet.header();
        int path = header.column("path");
        int series = header.column("series");
        int patient = header.column("patient", "patient id", "subject", "subject id");
        int eye = header.column("eye", "laterality");
        ManifestDates dates = ManifestDates.of(sheet, header.column("date", "scan date", "visit date", "exam date"));
        Tree tree = Tree.under(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        PatientIds ids = new PatientIds(file.toString());
        sheet.rows(row -> {
            ScanItem item = tree.item(locate(row, path, tree.root()), "");
            // A broken formula spoils its own row only, so the rest of the archive need not wait for it.
            boolean broken = row.identifier(patient)
                    .filter(PatientIds::isSpreadsheetError)
                    .isPresent();
            Optional<String> id =
                    broken ? Optional.empty() : row.identifier(patient).flatMap(text -> ids.check(row.line(), text));
            visitor.accept(new Row(row.line(), item, row.index(series), id, broken, eye(row, eye), dates.read(row)));
            return true;
        });
    }

    private static Path locate(SheetRow row, int column, Path folder) {
        String text = row.text(column);
        if (text.isEmpty()) {
            throw row.error("has no path", "Give the path of a scan, or remove the row");
        }
        try {
            Path asWritten = folder.resolve(text);
            return (text.contains("\\") && !Files.exists(asWritten)
                            ? folder.resolve(text.replace('\\', '/'))
                            : asWritten)
                    .normalize();
        } catch (InvalidPathException e) {
            throw row.error("has a path that this system does not allow", "Correct the path");
        }
    }

    private static Optional<Laterality> eye(SheetRow row, int column) {
        return switch (row.identifier(column).orElse("unknown").toLowerCase(Locale.ROOT)) {
            case "od", "r", "re", "right", "right eye" -> Optional.of(Laterality.OD);
            case "os", "l", "le", "left", "left eye" -> Optional.of(Laterality.OS);
            case "ou", "both", "unknown" -> Optional.empty();
            default ->
                throw row.error("has an eye that is neither right nor left", "Write OD or OS, or leave it empty");
        };
    }
}
