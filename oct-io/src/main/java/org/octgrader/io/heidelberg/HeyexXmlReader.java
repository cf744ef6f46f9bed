package org.octgrader.io.heidelberg;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;

/** Reads the XML export of HEYEX, whose pictures lie in the same folder. */
public final class HeyexXmlReader implements ScanReader {
    private static final Pattern ROOT = Pattern.compile("<(\\w+:)?HEDX[\\s>]");

    @Override
    public String format() {
        return "Heidelberg XML";
    }

    @Override
    public boolean recognises(ScanSource source) {
        // Without its NULs, UTF-16 matches too.
        return ROOT.matcher(source.head(1024).replace("\0", "")).find();
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        List<StoredSeries> all = new ArrayList<>();
        for (XmlNode patient : XmlNode.parse(source).at("BODY").all("Patient")) {
            for (XmlNode study : patient.all("Study")) {
                for (XmlNode series : study.all("Series")) {
                    all.addAll(SeriesPlan.toSeries(new HeyexXmlSeries(source, patient, study, series).plans()));
                }
            }
        }
        return all;
    }
}
