package org.octgrader.spark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.launcher.JavaModuleOptions;

/** A Spark installation made of the jars on the class path, less ours, so that the packaged jar must bring those itself. */
record SparkHome(Path folder) {
    private static final Pattern NOT_OF_SPARK = Pattern.compile(
            "/target/|octgrader|bytedeco|onnxruntime|twelvemonkeys|jai-imageio|commons-csv|picocli|sqlite");

    static SparkHome in(Path folder) throws IOException {
        Path jars = Files.createDirectories(folder.resolve("jars"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (entry.endsWith(".jar") && !NOT_OF_SPARK.matcher(entry).find()) {
                Files.copy(jar, jars.resolve(jar.getFileName()));
            }
        }
        Files.createFile(folder.resolve("RELEASE"));
        return new SparkHome(folder);
    }

    /** Starts the class that the spark-submit script starts, on the loopback interface alone. */
    Process submit(List<String> sparkOptions, List<String> arguments, Path log) throws IOException {
        String javaHome = System.getProperty("java.home");
        String quickStart = "-XX:TieredStopAtLevel=1";
        List<String> command = new ArrayList<>(List.of(javaHome + "/bin/java", "-Xmx1g", quickStart));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of("-cp", folder + "/jars/*", "org.apache.spark.deploy.SparkSubmit"));
        for (String setting : List.of(
                "spark.ui.enabled=false",
                "spark.driver.host=127.0.0.1",
                "spark.driver.bindAddress=127.0.0.1",
                "spark.executor.extraJavaOptions=" + quickStart + " -Djava.io.tmpdir=" + folder)) {
            command.addAll(List.of("--conf", setting));
        }
        command.addAll(sparkOptions);
        command.add(System.getProperty("oct.spark.jar"));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        javaHome,
                        "SPARK_HOME",
                        folder.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_DIRS",
                        folder.toString(),
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME",
                        "127.0.0.1"));
        return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }
}
