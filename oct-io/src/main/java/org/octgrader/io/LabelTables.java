package org.octgrader.io;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import org.octgrader.grading.Label;
import org.octgrader.io.tables.ExtentTableReader;
import org.octgrader.io.tables.LabelTableReader;
import org.octgrader.io.tables.LabelTableWriter;
import org.octgrader.labels.ExtentRow;
import org.octgrader.labels.LabelTable;
import org.octgrader.labels.PatientIds;

/**
 * Reads and writes tables of grades or predictions: {@code image[,series,bscan][,patient][,fold][,grader]}, then a
 * column for each label. The labels are the 11 biomarkers, MNV, MA and NORMAL; any other column is kept as a note
 * unless the caller names it as a label. Patient ids are checked by {@link PatientIds}. Thread-safe.
 */
public final class LabelTables {
    private LabelTables() {}

    /**
     * Reads a UTF-8 CSV file of up to 256 MiB, as a spreadsheet or {@code oct grade --csv} saved it. A row whose
     * {@code gradable} column is false has no values.
     *
     * @throws org.octgrader.errors.InputException naming the row and the cause, where the table cannot be read
     */
    public static LabelTable read(Path file) {
        return read(file, List.of());
    }

    /**
     * Reads a table in which the columns of these labels are labels too, such as that of {@code Label.of("SHRM")}. A
     * label that has no column is not among the table's {@link LabelTable#labels()}.
     *
     * @throws org.octgrader.errors.InputException naming the row and the cause, where the table cannot be read
     */
    public static LabelTable read(Path file, List<? extends Label> ownLabels) {
        return LabelTableReader.read(file, ownLabels);
    }

    /**
     * Reads a table that says where lesions lie: {@code image[,series,bscan],biomarker,from,to[,value]}, with the range
     * as shares of the picture's width.
     *
     * @throws org.octgrader.errors.InputException naming the row and the cause, where the table cannot be read
     */
    public static List<ExtentRow> readExtents(Path file) {
        return ExtentTableReader.read(file);
    }

    /** Writes CSV in which formulas stay text, and flushes {@code out}, which stays open. */
    public static void write(LabelTable table, Writer out) throws IOException {
        LabelTableWriter.write(table, out);
    }

    /** Writes or replaces a file, whole or not at all. The image paths are written as they are. */
    public static void write(LabelTable table, Path file) throws IOException {
        Path draft = file.resolveSibling(".oct-" + UUID.randomUUID() + ".part");
        try {
            try (Writer out = Files.newBufferedWriter(draft)) {
                write(table, out);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
