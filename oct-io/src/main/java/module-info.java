import org.jspecify.annotations.NullMarked;

/** Reads scans and label tables, and writes results. */
@NullMarked
// The cohort tool is built after this module, and has its own Jackson for the JSON that it is handed.
@SuppressWarnings({"module", "exports"})
module org.octgrader.io {
    requires transitive org.octgrader.core;
    requires com.fasterxml.jackson.databind;
    requires com.twelvemonkeys.common.io;
    requires com.twelvemonkeys.imageio.core;
    requires com.twelvemonkeys.imageio.tiff;
    requires java.desktop;
    requires java.xml;
    requires org.apache.commons.compress;
    requires org.apache.commons.csv;
    requires org.bytedeco.leptonica;

    exports org.octgrader.io;
    exports org.octgrader.io.spi;
    // A cohort stores the figures of a scan as its JSON.
    exports org.octgrader.io.results to
            org.octgrader.cohort;
    // A cohort's page has the same viewer, and links to a report of each scan.
    exports org.octgrader.io.report to
            org.octgrader.cohort;
    // A cohort's manifest and tables are read and written by the same rules as label tables.
    exports org.octgrader.io.tables to
            org.octgrader.cohort;

    uses org.octgrader.io.spi.ScanReader;

    provides org.octgrader.result.JsonForm with
            org.octgrader.io.results.ResultJsonForm;
}
