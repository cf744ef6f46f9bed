package org.octgrader.io.matlab;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.Reading;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Transposition;
import org.octgrader.io.decode.ValueScales;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.IntensityScale;
import org.octgrader.scan.RawImage;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.Spacing;
import org.octgrader.scan.Vendor;

/** Reads the volumes that Duke University publishes as MATLAB files: Bioptigen AMD scans and Spectralis DME scans. */
public final class DukeMatReader implements ScanReader {
    @Override
    public String format() {
        return "Duke MAT";
    }

    @Override
    public boolean recognises(ScanSource source) {
        String head = source.head(32);
        return (head.startsWith("MATLAB 5.") || head.startsWith("MATLAB 7.")) && head.startsWith(" MAT-file", 10);
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        if (source.head(10).equals("MATLAB 7.3")) {
            throw source.unsupported("is a MATLAB 7.3 file, which is HDF5", "Save it again with save(..., '-v7')");
        }
        Map<String, MatVariable> variables = MatVariable.list(source);
        MatVariable images = variables.get("images");
        if (images == null || images.shape().size() > 3) {
            throw source.unsupported(
                    "has no numeric variable 'images' of depth x A-scans x B-scans",
                    "Save the volume under that name, or use OctVolume.fromPixels");
        }
        Limits.checkCount(source, images.size(2), Limits.B_SCANS, "B-scans");
        SeriesPlan plan = new SeriesPlan(source, images.size(1), images.size(0));
        Optional<DukeLayers> layers = DukeLayers.find(variables, images);
        Vendor vendor = layers.map(DukeLayers::vendor).orElse(null);
        plan.details().vendor(vendor).pattern(vendor == null ? null : ScanPattern.RASTER);
        plan.addFrames(images.size(2), spacing(vendor, images));
        plan.decoder(reading -> {
            List<BScan.Builder> bScans = readImages(images, reading);
            layers.ifPresent(found -> reading.optional("the layer boundaries", () -> found.addTo(bScans)));
            return index -> {
                if (index >= bScans.size()) {
                    throw source.malformed("is cut short or damaged inside its images");
                }
                return bScans.get(index);
            };
        });
        return List.of(plan.toSeries());
    }

    // Neither set stores its spacing. These figures hold for its published size only, and sources differ on the depth
    // of the Bioptigen scans.
    private static Spacing spacing(@Nullable Vendor vendor, MatVariable images) {
        if (vendor == Vendor.BIOPTIGEN && images.size(1) == 1000 && images.size(2) == 100) {
            return new Spacing(assumed(0.0067), Distance.UNKNOWN, assumed(0.067));
        } else if (vendor == Vendor.HEIDELBERG && images.shape().equals(List.of(496, 768, 61))) {
            return new Spacing(assumed(0.01133), assumed(0.00387), assumed(0.123));
        }
        return Spacing.UNKNOWN;
    }

    private static Distance assumed(double millimetres) {
        return Distance.ofMillimetres(millimetres, Distance.Origin.ASSUMED);
    }

    // One zlib stream holds all B-scans, so they are decoded in turn.
    private static List<BScan.Builder> readImages(MatVariable images, Reading reading) {
        int height = images.size(0);
        int width = images.size(1);
        List<BScan.Builder> bScans = new ArrayList<>();
        try (InputStream values = images.openValues()) {
            IntensityScale scale = null;
            while (bScans.size() < images.size(2)) {
                float[] aScans = images.next(values, width * height);
                scale = scale == null
                        ? ValueScales.guess(List.of(upright(aScans, width, height)), reading)
                                .orElse(null)
                        : scale;
                // Turning the grey levels moves a quarter of the bytes that turning the values would.
                byte[] grey = RawImage.adopt(height, width, aScans)
                        .display(scale == null ? IntensityScale.DISPLAY_8_BIT : scale)
                        .toArray();
                bScans.add(BScan.builder(Transposition.upright(grey, width, height))
                        .raw(reading.rawValues() ? upright(aScans, width, height) : null));
            }
            // The checksum of a zlib stream is tested at its end.
            values.skip(64);
        } catch (IOException e) {
            reading.warn(NoticeCode.FILE_DAMAGED, "the images are cut short or fail their checksum");
        }
        return bScans;
    }

    private static RawImage upright(float[] aScans, int width, int height) {
        float[] rows = new float[aScans.length];
        for (int x = 0; x < width; x++) {
            for (int y = 0; y < height; y++) {
                rows[y * width + x] = aScans[x * height + y];
            }
        }
        return RawImage.adopt(width, height, rows);
    }
}
