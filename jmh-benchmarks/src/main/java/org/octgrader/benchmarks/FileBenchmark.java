package org.octgrader.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import org.octgrader.benchmarks.support.Scans;
import org.octgrader.benchmarks.support.Timed;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** From a file in the page cache to a volume, and on to the result, on two threads. */
public class FileBenchmark extends Timed {
    @Param({"e2e", "fda"})
    public String format;

    @Param({"1", "49", "128"})
    public int bScans;

    private OctGrader grader;
    private Path file;

    @Setup
    public void open() throws IOException {
        file = Scans.temporaryFile(format, bScans);
        grader = OctGrader.builder().threads(2).build();
        Scans.whollyGraded(readAndGrade());
    }

    @Benchmark
    public OctVolume read() {
        return OctFiles.read(file);
    }

    @Benchmark
    public Grading readAndGrade() {
        return grader.grade(read());
    }

    @TearDown
    public void close() {
        grader.close();
    }
}
