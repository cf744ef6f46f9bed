package org.octgrader.cli.scans;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.octgrader.cli.common.GraderOptions;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.notice.Notice;
import org.octgrader.notice.NoticeCode;
import org.octgrader.result.GradedScan;
import org.octgrader.result.Grading;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        mixinStandardHelpOptions = true,
        description = "Grades a synthetic scan, and writes its report.")
public final class DemoCommand implements Callable<Integer> {
    private static final String SYNTHETIC =
            "This scan is synthetic: a drawing with drusen and subretinal fluid, which says nothing of accuracy";

    @Spec
    CommandSpec spec;

    @Option(names = "--report", paramLabel = "DIR", description = "Where the report goes; oct-demo by default.")
    Path report = Path.of("oct-demo");

    @Mixin
    GraderOptions options;

    @Override
    public Integer call() throws IOException {
        OctVolume drawn = SyntheticRetina.of(1, Biomarker.DRUSEN, Biomarker.SRF).volume(49);
        OctVolume volume = drawn.toBuilder(drawn.bScans())
                .notice(new Notice(NoticeCode.SYNTHETIC, SYNTHETIC))
                .build();
        PrintWriter out = spec.commandLine().getOut();
        try (OctGrader grader = options.open()) {
            Grading grading = grader.grade(volume);
            out.println(grading);
            out.println(
                    "Report: " + new Reports(report, false).write(new GradedScan("synthetic-scan", grading), volume));
        }
        return 0;
    }
}
