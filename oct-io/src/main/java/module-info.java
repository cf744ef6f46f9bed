import org.jspecify.annotations.NullMarked;

/** Reads scans and label tables, and writes results. */
@NullMarked
module org.octgrader.io {
    requires transitive org.octgrader.core;
    requires com.fasterxml.jackson.databind;
    requires com.twelvemonkeys.imageio.core;
    requires com.twelvemonkeys.imageio.tiff;
    requires java.desktop;
    requires java.xml;
    requires org.apache.commons.csv;
    requires org.bytedeco.leptonica;

    exports org.octgrader.io;
    exports org.octgrader.io.spi;

    uses org.octgrader.io.spi.ScanReader;
}
