package org.octgrader.io.heidelberg;

import java.util.List;
import java.util.Locale;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;

/** Reads the Spectralis raw export, .vol. */
public final class VolReader implements ScanReader {
    @Override
    public String format() {
        return "Heidelberg VOL";
    }

    @Override
    public boolean recognises(ScanSource source) {
        String head = source.head(8);
        return head.equals("HSF-OCT-") || head.startsWith(VolFile.EYEPY_MAGIC);
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        // Nothing inside the file tells flow from structure.
        if (source.fileName().toLowerCase(Locale.ROOT).endsWith("angio.vol")) {
            throw source.unsupported(
                    "is named as an angiography export, which holds flow and no structural B-scans",
                    "Give the .vol file that was exported beside it");
        }
        return List.of(new VolFile(source).plan().toSeries());
    }
}
