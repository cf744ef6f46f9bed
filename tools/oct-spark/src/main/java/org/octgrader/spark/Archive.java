package org.octgrader.spark;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.octgrader.cohort.archive.FolderScans;
import org.octgrader.cohort.archive.ScanItem;
import org.octgrader.cohort.archive.Tree;
import org.octgrader.errors.MissingInputException;
import org.octgrader.spark.hadoop.HadoopPaths;

/** An archive on a Hadoop file system, in a form that travels to the executors. Immutable. */
record Archive(String location, boolean each, Broadcast<SerializableConfiguration> hadoop) implements Serializable {
    private static final int TASKS_A_CORE = 4;

    /** A {@link ScanItem} that travels. */
    record Item(String name, URI uri, String whyApart) implements Serializable {
        @Override
        public String toString() {
            return "Item[withheld]";
        }
    }

    /** The scans of a folder or of a whole archive, and the number of files that belong to none. */
    record Contents(List<Item> items, long unrelatedFiles) implements Serializable {}

    /** Finds the folders here, and has the executors look into them, which can mean opening each file. */
    Contents list(JavaSparkContext spark) throws IOException {
        if (!Files.isDirectory(root())) {
            throw new MissingInputException(location, "is not a folder", "Name the folder of the archive");
        }
        List<URI> folders = new ArrayList<>();
        Tree.under(root()).forEachFolder(folder -> folders.add(folder.toUri()));
        List<Contents> found = spark.parallelize(
                        folders, Math.min(folders.size(), TASKS_A_CORE * spark.defaultParallelism()))
                .map(this::contentsOf)
                .collect();
        List<Item> items =
                found.stream().flatMap(folder -> folder.items().stream()).toList();
        if (items.isEmpty()) {
            throw new MissingInputException(location, "holds no scan", "Check the path");
        }
        return new Contents(
                items, found.stream().mapToLong(Contents::unrelatedFiles).sum());
    }

    ScanItem open(Item item) throws IOException {
        return new ScanItem(
                item.name(), HadoopPaths.of(item.uri(), hadoop.value().value()), item.whyApart());
    }

    private Contents contentsOf(URI folder) throws IOException {
        List<Item> items = new ArrayList<>();
        long unrelated = new FolderScans(Tree.under(root()), each)
                .find(
                        HadoopPaths.of(folder, hadoop.value().value()),
                        item -> items.add(new Item(item.name(), item.path().toUri(), item.whyApart())));
        return new Contents(items, unrelated);
    }

    private Path root() throws IOException {
        return HadoopPaths.of(location, hadoop.value().value());
    }
}
