package org.octgrader.annotate.study;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What a page needs to draw a volume. The spacings are in millimetres, and null where unknown. */
public record Scan(
        int id,
        int bScans,
        int width,
        int height,
        @Nullable Double aScanMm,
        @Nullable Double depthMm,
        @Nullable String eye) {
    /** Maps a row of item and volume joined. */
    static Scan of(ResultSet row) throws SQLException {
        return new Scan(
                row.getInt("volume"),
                row.getInt("bscans"),
                row.getInt("width"),
                row.getInt("height"),
                (Double) row.getObject("ascan_mm"),
                (Double) row.getObject("depth_mm"),
                row.getString("eye"));
    }

    /** Returns the B-scan of a row of items, from 0, or null for a whole volume. */
    static @Nullable Integer bScanOf(ResultSet row) throws SQLException {
        return row.getBoolean("whole") ? null : row.getInt("position");
    }
}
