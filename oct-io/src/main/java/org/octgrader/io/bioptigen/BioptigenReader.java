package org.octgrader.io.bioptigen;

import java.util.List;
import java.util.Locale;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;

/** Reads the .OCT files of Bioptigen and Leica Envisu devices. */
public final class BioptigenReader implements ScanReader {
    @Override
    public String format() {
        return "Bioptigen OCT";
    }

    @Override
    public boolean recognises(ScanSource source) {
        return source.head(4).equals("\245\247\175\014");
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        if (source.fileName().toLowerCase(Locale.ROOT).endsWith(".ocu")) {
            throw source.unsupported(
                    "is named .OCU, which holds unprocessed spectra", "Give the .OCT file of the scan");
        }
        return SeriesPlan.toSeries(new BioptigenFile(source).plans());
    }
}
