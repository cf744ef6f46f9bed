package org.octgrader.io.topcon;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;

/** The layer boundaries of a Topcon scan. They count up from the bottom, and their rows are in reverse B-scan order. */
final class TopconContours {
    private static final int HEADER = 34;
    private static final int MAX_SURFACES = 64;
    private static final Map<String, List<String>> NAMES_BY_FAMILY = Map.of(
            "RETINA_", List.of("ILM", "PR1", "PR2", "BM"),
            "NFL_", List.of("RNFL", "IPL", "OPL"),
            "MULTILAYERS_", List.of("ILM", "RNFL", "GCL", "IPL", "PR1", "PR2", "BM", "INL", "ELM", "CHO"));

    private record Surface(TopconChunks.Chunk chunk, String id, int bytesPerPoint) {}

    private final TopconBScans stored;
    private final List<Surface> surfaces = new ArrayList<>();

    TopconContours(TopconChunks chunks, TopconBScans stored, SeriesPlan plan) {
        this.stored = stored;
        long points = (long) stored.width() * stored.stated();
        for (TopconChunks.Chunk chunk : chunks.all("@CONTOUR_INFO")) {
            Fields header = chunk.fields(HEADER);
            boolean fits = header.length() == HEADER
                    && header.i32(22) == stored.width()
                    && header.i32(26) == stored.stated()
                    && (header.u32(30) == 2 * points || header.u32(30) == 8 * points)
                    && chunk.holds(HEADER, header.u32(30));
            if (fits && surfaces.size() < MAX_SURFACES) {
                surfaces.add(new Surface(chunk, header.text(0, 20), (int) (header.u32(30) / points)));
            } else {
                plan.warn(
                        NoticeCode.DETAIL_UNUSABLE,
                        "layer boundaries that do not match the B-scans in size were left out");
            }
        }
    }

    BScan.Builder addTo(BScan.Builder bScan, int index) {
        for (Surface surface : surfaces) {
            long length = (long) surface.bytesPerPoint() * stored.width();
            Fields line = Fields.read(
                    surface.chunk().source(),
                    surface.chunk().offset() + HEADER + (stored.stated() - 1 - index) * length,
                    length);
            float[] rows = new float[stored.width()];
            for (int x = 0; x < rows.length; x++) {
                double rise = surface.bytesPerPoint() == 2 ? line.u16(2 * x) : line.f64(8 * x);
                rows[x] = rise > 0 && rise <= stored.height() ? (float) (stored.height() - rise) : Float.NaN;
            }
            Stated.addBoundary(bScan, name(surface.id()), surface.id(), rows);
        }
        return bScan;
    }

    private static String name(String id) {
        int split = id.lastIndexOf('_') + 1;
        List<String> names = NAMES_BY_FAMILY.getOrDefault(id.substring(0, split), List.of());
        int number = (int) Stated.number(id.substring(split));
        return number >= 1 && number <= names.size() ? names.get(number - 1) : id;
    }
}
