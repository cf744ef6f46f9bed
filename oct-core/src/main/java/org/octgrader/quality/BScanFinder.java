package org.octgrader.quality;

import java.util.List;
import java.util.Optional;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.RawImage;
import org.octgrader.scan.Region;

/**
 * Finds the B-scan in a picture that holds more: a viewer's fundus picture, caption and logo, or padding. Thread-safe.
 */
public final class BScanFinder {
    /** What is narrower than both of these is more likely what a blink left of a B-scan than a whole one. */
    private static final int WHOLE_COLUMNS = 500;

    private static final double WHOLE_ASPECT = 0.75;

    private BScanFinder() {}

    /**
     * Returns the part of a volume's pictures that holds its B-scans. That is all of them where they are bare, where no
     * retina is found, and where the scan's pattern is stated, as it is in a device's own file.
     */
    public static Region find(OctVolume volume) {
        List<BScan> scans = volume.bScans();
        Region whole = Region.of(scans.get(0).image());
        if (volume.pattern().isPresent()) {
            return whole;
        }
        Optional<Region> found = Optional.empty();
        for (int i = 0; i < scans.size() && !found.equals(Optional.of(whole)); i++) {
            Optional<Region> next = find(scans.get(i).image());
            found = found.map(region -> next.map(region::union).orElse(region)).or(() -> next);
        }
        return found.orElse(whole);
    }

    /**
     * Returns a volume that is fit to show or to write out, since a viewer's caption often names the patient. Its pictures
     * keep their size, with all black that is not the B-scan, and a warning says so. A volume of bare B-scans, or of a
     * stated pattern, is returned as it is.
     */
    public static OctVolume isolate(OctVolume volume) {
        if (volume.pattern().isPresent()) {
            return volume;
        }
        Region region = find(volume);
        List<BScan> isolated =
                volume.bScans().stream().map(scan -> isolate(scan, region)).toList();
        return isolated.equals(volume.bScans())
                ? volume
                : volume.toBuilder(isolated)
                        .notice(new Notice(
                                NoticeCode.SURROUNDINGS_LEFT_OUT,
                                "margins and writing that are no part of the B-scan were blacked out"))
                        .build();
    }

    /**
     * Returns a B-scan with all black that lies outside a region, and any bright writing above or below its retina. Where
     * there is nothing to black out, that is the B-scan itself.
     */
    public static BScan isolate(BScan scan, Region region) {
        GreyImage shown = region.putBack(Lettering.erase(region.cut(scan.image())), scan.width(), scan.height());
        if (shown.equals(scan.image())) {
            return scan;
        }
        BScan.Builder isolated = BScan.builder(shown)
                .spacing(scan.spacing())
                .numberInFile(scan.numberInFile().orElse(-1))
                .vendorQuality(scan.vendorQuality().orElse(Double.NaN))
                .path(scan.path().orElse(null))
                .raw(scan.raw()
                        .map(raw -> blackedOutLike(shown, scan.image(), raw))
                        .orElse(null))
                .flow(scan.flow().orElse(null));
        scan.boundaries().forEach(isolated::boundary);
        return isolated.build();
    }

    private static RawImage blackedOutLike(GreyImage shown, GreyImage stored, RawImage raw) {
        float[] values = raw.toArray();
        int width = shown.width();
        for (int i = 0; i < values.length; i++) {
            values[i] = shown.get(i % width, i / width) == stored.get(i % width, i / width) ? values[i] : 0;
        }
        return RawImage.adopt(width, shown.height(), values);
    }

    /** Where a picture holds several B-scans this returns them all, for the guard to refuse. */
    private static Optional<Region> find(GreyImage picture) {
        List<Region> panels = panels(picture);
        if (panels.size() == 1 && OwnMargins.areAllThatSurrounds(panels.get(0), picture)) {
            return Optional.of(Region.of(picture));
        }
        return panels.stream()
                .filter(panel -> Guard.showsRetina(panel.cut(picture)))
                .reduce(Region::union)
                .filter(region -> region.width() >= (1 - OwnMargins.COLUMNS) * picture.width() || isWholeBScan(region))
                .map(region -> OwnMargins.addedTo(region, picture));
    }

    /** Returns whether a picture holds two or more whole B-scans that a gap or a seam parts. */
    static boolean holdsSeveral(GreyImage picture) {
        // Most pictures have the shape of one B-scan, and need not be searched.
        if (picture.height() <= picture.width()
                && picture.width() < Math.min(2 * WHOLE_COLUMNS, 1.6 * picture.height())) {
            return false;
        }
        List<Region> panels =
                panels(picture).stream().filter(BScanFinder::isWholeBScan).toList();
        return panels.size() > 1
                && panels.stream()
                                .filter(panel -> Guard.showsRetina(panel.cut(picture)))
                                .count()
                        > 1;
    }

    private static List<Region> panels(GreyImage picture) {
        List<Region> grown = Panels.of(picture).stream()
                .map(panel -> DarkGround.around(picture, panel))
                .distinct()
                .toList();
        // A patch of noise in the dark ground is a panel too, and lies inside the B-scan's once that has grown.
        return grown.stream()
                .filter(panel -> grown.stream()
                        .noneMatch(other ->
                                !other.equals(panel) && other.union(panel).equals(other)))
                .map(panel -> Ringing.shave(picture, panel))
                .toList();
    }

    private static boolean isWholeBScan(Region region) {
        return region.width() >= Math.min(WHOLE_COLUMNS, WHOLE_ASPECT * region.height());
    }
}
