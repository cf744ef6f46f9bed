package org.octgrader.spark;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.jspecify.annotations.Nullable;
import org.octgrader.commands.ModelOptions;
import org.octgrader.inference.OctGrader;
import org.slf4j.LoggerFactory;

/**
 * What an executor needs to make its grader. Immutable.
 *
 * @param bundleFile the name under which Spark ships the bundle; null for the embedded one
 */
record GraderSettings(@Nullable String bundleFile, ModelOptions.Values model) implements Serializable {
    // Loading the models takes longer than a small task, so they stay until the executor's process ends.
    private static final Map<GraderSettings, OctGrader> OF_THIS_EXECUTOR = new ConcurrentHashMap<>();

    /** Returns the one grader that all the tasks of this executor share. */
    OctGrader grader() {
        return OF_THIS_EXECUTOR.computeIfAbsent(this, GraderSettings::load);
    }

    private OctGrader load() {
        int cores = SparkEnv.get()
                .conf()
                .getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
        OctGrader.Builder builder = model.builder().threads(cores);
        OctGrader grader = (bundleFile == null ? builder : builder.bundle(Path.of(SparkFiles.get(bundleFile)))).build();
        LoggerFactory.getLogger(GraderSettings.class).info("Loaded {} with {} threads", grader, cores);
        return grader;
    }
}
