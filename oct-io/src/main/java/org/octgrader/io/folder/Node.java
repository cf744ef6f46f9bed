package org.octgrader.io.folder;

import java.util.List;
import org.octgrader.io.spi.ScanSource;

/** A file or a folder, on disk or in a ZIP archive. Its methods take the name that errors are to call it by. */
public interface Node {
    /** Returns its own name, without its folders. That may identify a patient. */
    String fileName();

    boolean isFolder();

    /** Returns false also for a broken link, a pipe or a device. */
    boolean isFile();

    /** Returns what a folder holds, in no order. */
    List<Node> children(String name);

    /** Returns the bytes of a file. */
    ScanSource source(String name);
}
