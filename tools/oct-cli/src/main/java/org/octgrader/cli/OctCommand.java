package org.octgrader.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.octgrader.cli.models.BundleCommand;
import org.octgrader.cli.models.TrainCommand;
import org.octgrader.cli.scans.ChangeCommand;
import org.octgrader.cli.scans.CohortCommand;
import org.octgrader.cli.scans.DemoCommand;
import org.octgrader.cli.scans.DoctorCommand;
import org.octgrader.cli.scans.ExportCommand;
import org.octgrader.cli.scans.GradeCommand;
import org.octgrader.cli.scans.InfoCommand;
import org.octgrader.cli.scans.MeasureCommand;
import org.octgrader.cli.studies.AgreementCommand;
import org.octgrader.cli.studies.AnnotateCommand;
import org.octgrader.cli.studies.EvaluateCommand;
import org.octgrader.commands.Commands;
import picocli.CommandLine.Command;

/** The entry point of the {@code oct} command. */
@Command(
        name = "oct",
        mixinStandardHelpOptions = true,
        description = "Grades retinal OCT scans. For research; not a medical device.",
        footer = {"", "'./oct jshell' opens JShell with the library ready."},
        subcommands = {
            DemoCommand.class,
            GradeCommand.class,
            MeasureCommand.class,
            ChangeCommand.class,
            InfoCommand.class,
            ExportCommand.class,
            AgreementCommand.class,
            EvaluateCommand.class,
            CohortCommand.class,
            AnnotateCommand.class,
            TrainCommand.class,
            BundleCommand.class,
            DoctorCommand.class
        })
public final class OctCommand {
    OctCommand() {}

    /** Runs one command, and exits with 0 when it is done, 2 for bad input or usage, and 1 for anything else. */
    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) ->
                Commands.report(failure, new PrintWriter(System.err, true, Charset.defaultCharset())));
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        int status = Commands.of(new OctCommand()).setOut(out).execute(args);
        if (out.checkError()) {
            System.err.println("oct: standard output could not be written");
            status = Math.max(status, Commands.FAILED);
        }
        System.exit(status);
    }
}
