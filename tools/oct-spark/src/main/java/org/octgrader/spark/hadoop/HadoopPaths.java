package org.octgrader.spark.hadoop;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** Shows any Hadoop file system as read-only {@link Path}s, so that the readers need no copy and no code of their own. */
public final class HadoopPaths {
    private HadoopPaths() {}

    /** Returns the path at a location as Spark takes it: a URI, or a path on the default file system. */
    public static Path of(String location, Configuration configuration) throws IOException {
        org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(location);
        return of(path.getFileSystem(configuration).makeQualified(path).toUri(), configuration);
    }

    /** Returns the path whose {@link Path#toUri()} this is. */
    public static Path of(URI uri, Configuration configuration) throws IOException {
        // Hadoop's local file system cannot tell links from files, and would grade a linked scan twice.
        return "file".equals(uri.getScheme())
                ? Path.of(uri)
                : new HadoopFileSystem(org.apache.hadoop.fs.FileSystem.get(uri, configuration)).getPath(uri.getPath());
    }
}
