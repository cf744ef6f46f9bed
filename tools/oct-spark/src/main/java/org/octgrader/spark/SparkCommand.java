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
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.Bundle;
import org.octgrader.cohort.privacy.KeyFile;
import org.octgrader.errors.InputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.inference.Precision;
import org.octgrader.scan.Vendor;
import org.octgrader.spark.hadoop.HadoopPaths;
import org.octgrader.staging.ScreeningPolicy;
import org.octgrader.staging.StageFinding;
import picocli.CommandLine;
import picocli.CommandLine.Command;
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

    @Option(names = "--bundle", paramLabel = "PATH", description = "Other models, on this machine.")
    @Nullable
    Path bundle;

    @Option(names = "--precision", paramLabel = "KIND", description = "auto (default), int8 or float.")
    Precision precision = Precision.AUTO;

    @Option(names = "--min-quality", paramLabel = "INDEX", description = "As in oct cohort.")
    @Nullable
    Double leastQuality;

    @Option(names = "--min-margin", paramLabel = "M", description = "As in oct cohort.")
    double leastMargin = ScreeningPolicy.PUBLISHED.leastMargins().getOrDefault(StageFinding.MNV, 0.0);

    @Option(names = "--vendor", paramLabel = "MAKE", description = "As in oct cohort.")
    @Nullable
    Vendor vendor;

    @Option(names = "--seed", paramLabel = "N", description = "As in oct cohort.")
    long seed;

    @Option(names = "--each", description = "As in oct cohort.")
    boolean each;

    @Option(names = "--fast", description = "As in oct cohort.")
    boolean fast;

    @Option(names = "--assume-amd", description = "As in oct cohort.")
    boolean assumeAmd;

    SparkCommand() {}

    /** Runs the application. */
    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new SparkCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }

    @Override
    public Integer call() throws IOException {
        SparkCohort.Thresholds thresholds = new SparkCohort.Thresholds(leastMargin, leastQuality);
        try {
            var unused = thresholds.screening();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
        }
        if (new SparkConf().get("spark.submit.deployMode", "client").equals("cluster")) {
            throw new ParameterException(
                    spec.commandLine(),
                    "Use --deploy-mode client: a driver in the cluster would take the key file with it");
        }
        try {
            spec.commandLine().getOut().println(grade(thresholds));
            return CommandLine.ExitCode.OK;
        } catch (InputException e) {
            spec.commandLine().getErr().println("oct: " + e.getMessage());
            return CommandLine.ExitCode.USAGE;
        }
    }

    private String grade(SparkCohort.Thresholds thresholds) throws IOException {
        Bundle models = bundle == null ? null : Bundle.open(bundle);
        Path shipping = Files.createTempDirectory("oct-spark");
        try (KeyFile key = KeyFile.open(keyFile);
                SparkSession spark = SparkSession.builder()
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
                                    each,
                                    JavaSparkContext.fromSparkContext(spark.sparkContext())
                                            .broadcast(new SerializableConfiguration(hadoop))),
                            new GraderSettings(
                                    models == null ? null : SHIPPED_BUNDLE, precision, fast, assumeAmd, seed),
                            vendor,
                            thresholds);
        } finally {
            PathUtils.deleteDirectory(shipping);
        }
    }
}
