package org.octgrader.io.testing;

import java.util.ArrayList;
import java.util.List;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.BScanOrder;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.ScanRegion;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;

/** Volumes that differ in what an export has to carry. */
public enum ExportCase {
    RASTER,
    VERTICAL_RASTER,
    RASTER_WITH_A_LOSS,
    RADIAL,
    CIRCLE,
    DISC_WITH_DOUBTS,
    BARE;

    /** Returns the pixels of a volume of at least 3 B-scans, with the details of this case. */
    public OctVolume of(OctVolume drawn) {
        List<BScan> bScans = new ArrayList<>();
        Spacing spacing = new Spacing(
                Distance.ofMillimetres(6.0 / drawn.width(), Distance.Origin.DERIVED),
                Distance.ofMillimetres(1.92 / drawn.height()),
                this == RADIAL || this == CIRCLE
                        ? Distance.UNKNOWN
                        : Distance.ofMillimetres(6.0 / drawn.bScans().size(), Distance.Origin.ASSUMED));
        for (BScan bScan : drawn.bScans()) {
            int number = bScans.size() + (this == RASTER_WITH_A_LOSS && bScans.size() > 1 ? 1 : 0);
            bScans.add(BScan.builder(bScan.image())
                    .numberInFile(number)
                    .spacing(this == BARE ? Spacing.UNKNOWN : spacing)
                    .path(path(40.0 * number / drawn.bScans().size()))
                    .build());
        }
        if (this == BARE) {
            return OctVolume.builder(bScans).laterality(Laterality.OD).build();
        }
        OctVolume details = TestScans.volume(2, 8, 8);
        OctVolume.Builder volume = details.toBuilder(bScans)
                .details(details.details().toBuilder()
                        .vendor(Vendor.HEIDELBERG)
                        .pattern(
                                this == RADIAL
                                        ? ScanPattern.RADIAL
                                        : this == CIRCLE ? ScanPattern.CIRCLE : ScanPattern.RASTER)
                        .order(
                                this == RADIAL || this == CIRCLE
                                        ? BScanOrder.AS_STORED
                                        : this == VERTICAL_RASTER
                                                ? BScanOrder.LEFT_TO_RIGHT
                                                : BScanOrder.INFERIOR_TO_SUPERIOR)
                        .region(this == DISC_WITH_DOUBTS ? ScanRegion.OPTIC_DISC : null)
                        .build())
                .lostBScans(this == RASTER_WITH_A_LOSS ? 1 : 0);
        if (this == DISC_WITH_DOUBTS) {
            volume.notice(new Notice(NoticeCode.GREY_LEVELS_GUESSED, "the gain was estimated"));
        }
        return volume.build();
    }

    private ScanPath path(double step) {
        return switch (this) {
            case BARE -> null;
            case VERTICAL_RASTER -> line(4 + step, 44, 4 + step, 4);
            case RADIAL -> line(4, 44 - step, 44, 4 + step);
            case CIRCLE -> new ScanPath.Circle(new ScanPath.Point(4, 24), new ScanPath.Point(24, 24));
            default -> line(4, 44 - step, 44, 44 - step);
        };
    }

    private static ScanPath line(double x1, double y1, double x2, double y2) {
        return new ScanPath.Line(new ScanPath.Point(x1, y1), new ScanPath.Point(x2, y2));
    }
}
