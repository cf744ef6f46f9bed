package org.octgrader.annotate;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A B-scan or a whole volume as its grader sees it: with no file name, no patient and no one else's grade.
 *
 * @param bScan the B-scan to grade, from 0; null for the whole volume
 * @param labels the grader's own earlier choice, after an undo
 * @param milliseconds the time that the grader has already spent on it
 */
record Task(int item, Scan scan, @Nullable Integer bScan, List<String> labels, long milliseconds) {
    /** The spacings are in millimetres, and null where unknown. */
    record Scan(
            int id,
            int bScans,
            int width,
            int height,
            @Nullable Double aScanMm,
            @Nullable Double depthMm,
            @Nullable String eye) {}

    /** Maps a row of task, item and volume joined. */
    static Task of(ResultSet row) throws SQLException {
        Scan scan = new Scan(
                row.getInt("volume"),
                row.getInt("bscans"),
                row.getInt("width"),
                row.getInt("height"),
                (Double) row.getObject("ascan_mm"),
                (Double) row.getObject("depth_mm"),
                row.getString("eye"));
        return new Task(
                row.getInt("item"),
                scan,
                row.getBoolean("whole") ? null : row.getInt("position"),
                Protocol.decode(row.getString("labels")),
                row.getLong("duration"));
    }
}
