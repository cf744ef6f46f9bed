package org.octgrader.io.tables;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.grading.Extent;
import org.octgrader.labels.ExtentRow;
import org.octgrader.labels.ImageKey;

/** Reads the table that says where lesions lie: {@code image[,series,bscan],biomarker,from,to[,value]}. */
public final class ExtentTableReader {
    private static final String RANGE_REMEDY = "Give from and to as shares of the picture's width, the smaller first";

    private final int image;
    private final int series;
    private final int bScan;
    private final int label;
    private final int from;
    private final int to;
    private final int value;

    private ExtentTableReader(SheetHeader header) {
        image = header.column("image");
        series = header.column("series");
        bScan = header.column("bscan");
        label = header.column("biomarker", "label");
        from = header.column("from");
        to = header.column("to");
        value = header.column("value");
        if (label == SheetHeader.ABSENT || from == SheetHeader.ABSENT || to == SheetHeader.ABSENT) {
            throw new MalformedInputException(
                    header.source(), "lacks a column of extents", "Name the columns image, biomarker, from and to");
        }
    }

    /** Reads a whole table. */
    public static List<ExtentRow> read(Path file) {
        SheetReader sheet = SheetReader.open(file, "image");
        return sheet.rows(new ExtentTableReader(sheet.header())::convert);
    }

    private ExtentRow convert(SheetRow row) {
        if (row.text(image).isEmpty() || row.text(label).isEmpty()) {
            throw row.error("names no image or no biomarker", "Fill in both on every row, or remove the row");
        }
        double left = row.fraction(from, RANGE_REMEDY).orElse(Double.NaN);
        double right = row.fraction(to, RANGE_REMEDY).orElse(Double.NaN);
        if (!(left < right)) {
            throw row.error("has no range", RANGE_REMEDY);
        }
        double grade = value == SheetHeader.ABSENT ? 1 : row.fraction(value).orElse(0);
        if (grade == 0) {
            throw row.error("has no value above 0", "Write 1, or 0.5 for possible, or remove the row");
        }
        return new ExtentRow(
                row.line(),
                new ImageKey(row.text(image), row.index(series), row.index(bScan)),
                row.text(label).toUpperCase(Locale.ROOT).replaceAll("[\\h-]+", "_"),
                new Extent(left, right),
                grade);
    }
}
