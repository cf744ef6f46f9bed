import org.jspecify.annotations.NullMarked;

/** Reads scans and label tables, and writes results. */
@NullMarked
module org.octgrader.io {
    requires transitive org.octgrader.core;
    requires com.fasterxml.jackson.databind;
    requires java.desktop;
    requires org.apache.commons.csv;

    exports org.octgrader.io;
}
