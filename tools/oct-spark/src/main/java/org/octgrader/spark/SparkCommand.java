package org.octgrader.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.octgrader.bundle.Bundle;
import org.octgrader.cohort.privacy.KeyFile;
import org.octgrader.cohort.scan.ScanSettings;
import org.octgrader.commands.BundleOption;
import org.octgrader.commands.Commands;
import org.octgrader.commands.ModelOptions;
import org.octgrader.commands.ScanOptions;
import org.octgrader.commands.ScreeningOptions;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.spark.hadoop.HadoopPaths;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The application that {@code spark-submit} starts. Its status is 0 when done, 2 for bad input and 1 otherwise. */
@Command(name = "oct-spark.jar", mixinStandardHelpOptions = true, description = "Grades an archive on Apache Spark.")
public final class SparkCommand implements Callable<Integer> {
    private static final String SHIPPED_BUNDLE = "octgrader-bundle.zip";

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "ARCHIVE", description = "A folder on any Hadoop file system.")
    String archive;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "A new folder for the Parquet tables.")
    String out;

    @Option(
            names = "--key",
            required = true,
            paramLabel = "FILE",
            description = "The key file, on this machine; made if need be.")
    Path keyFile;

    @Option(names = "--measure", description = "Also measure each scan, and give each eye its rates of change.")
    boolean measure;

    @Mixin
    BundleOption bundle;

    @Mixin
    ModelOptions model;

    @Mixin
    ScanOptions scans;

    @Mixin
    ScreeningOptions thresholds;

    SparkCommand() {}

    /** Runs the application. */
    public static void main(String[] arguments) {
        System.exit(Commands.of(new SparkCommand()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Commands.checked(spec, thresholds::screening);
        if (new SparkConf().get("spark.submit.deployMode", "client").equals("cluster")) {
            throw new ParameterException(
                    spec.commandLine(),
                    "Use --deploy-mode client: a driver in the cluster would take the key file with it");
        }
        spec.commandLine().getOut().println(grade());
        return 0;
    }

    private String grade() throws IOException {
        Bundle models = bundle.path().isEmpty() ? null : bundle.open();
        Path shipping = Files.createTempDirectory("oct-spark");
        try (KeyFile key = KeyFile.open(keyFile);
                SparkSession spark = SparkSession.builder()
                        // An isolated session does not see the shipped bundle, so an executor that joins late would
                        // lack it.
                        .config("spark.sql.artifact.isolation.enabled", false)
                        .appName("OctGrader")
                        .config("spark.sql.datetime.java8API.enabled", true)
                        .getOrCreate()) {
            Configuration hadoop = spark.sparkContext().hadoopConfiguration();
            if (Files.exists(HadoopPaths.of(out, hadoop))) {
                throw new UnsupportedInputException(out, "exists already", "Name a new folder, or remove it");
            }
            if (models != null) {
                models.write(shipping.resolve(SHIPPED_BUNDLE));
                spark.sparkContext()
                        .addFile(shipping.resolve(SHIPPED_BUNDLE).toUri().toString());
            }
            return new SparkCohort(spark, key, out)
                    .grade(
                            new Archive(
                                    archive,
                                    scans.each(),
                                    JavaSparkContext.fromSparkContext(spark.sparkContext())
                                            .broadcast(new SerializableConfiguration(hadoop))),
                            new GraderSettings(models == null ? null : SHIPPED_BUNDLE, model.values()),
                            ScanSettings.of(scans.vendor(), scans.spacing(), measure),
                            thresholds);
        } finally {
            PathUtils.deleteDirectory(shipping);
        }
    }
}
