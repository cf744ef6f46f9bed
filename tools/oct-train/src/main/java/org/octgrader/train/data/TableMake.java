package org.octgrader.train.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Make;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.OctFiles;
import org.octgrader.labels.LabelRow;
import org.octgrader.scan.Vendor;

/** Finds the one make of device behind all the scans of a table, from the files' headers. */
public final class TableMake {
    private record Stated(int line, Make make) {}

    private TableMake() {}

    /**
     * Returns the make that the scans state.
     *
     * @param given the maker that the user named, which also stands for pictures that state none
     * @throws UnsupportedInputException if the scans are of several makes, or of another than the one given
     */
    public static Make of(LabelledScans scans, @Nullable Vendor given) {
        Map<String, LabelRow> firstRows = new LinkedHashMap<>();
        scans.table().rows().forEach(row -> firstRows.putIfAbsent(row.key().image(), row));
        List<Stated> stated = List.copyOf(firstRows.values()).parallelStream()
                .flatMap(row -> OctFiles.open(scans.locate(row)).series().stream()
                        .map(series -> new Stated(row.line(), Make.of(series.details()))))
                .filter(scan -> given == null || scan.make().vendor() != null)
                .toList();
        for (Stated scan : stated) {
            if (given != null && scan.make().vendor() != given) {
                throw new UnsupportedInputException(
                        scans.source(),
                        "line " + scan.line() + " names a scan by " + scan.make() + ", and the calibration is for "
                                + given,
                        "Calibrate one make at a time, with a table of its scans alone");
            }
            Stated first = stated.get(0);
            if (!scan.make().equals(first.make())) {
                throw new UnsupportedInputException(
                        scans.source(),
                        "lines " + first.line() + " and " + scan.line() + " name scans of two makes, " + first.make()
                                + " and " + scan.make(),
                        "Calibrate one make at a time, and name it with --vendor where pictures do not say");
            }
        }
        return stated.isEmpty() ? new Make(given, null) : stated.get(0).make();
    }
}
