package org.octgrader.io.spi;

import java.util.List;
import java.util.ServiceLoader;
import org.octgrader.errors.InputException;

/**
 * Reads one file format. Add a format by providing this service through {@link ServiceLoader}; added readers are asked
 * before the built-in ones. An implementation is shared between threads, and reports bad input as an
 * {@link InputException} that holds no patient details.
 */
public interface ScanReader {
    /** Returns the name of the format, for people. */
    String format();

    /** Returns whether the content is of this format. Should read no more than a few hundred bytes. */
    boolean recognises(ScanSource source);

    /** Finds the series of a recognised source, always in the same order, without decoding pixels. */
    List<StoredSeries> open(ScanSource source);
}
