package org.octgrader.commands;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.octgrader.errors.InputException;
import org.octgrader.errors.LibraryUnavailableException;
import org.octgrader.inference.DeviceUnavailableException;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** The conventions of every command: status 0 when done, 2 for bad input or usage, 1 for the rest, and one line why. */
public final class Commands {
    public static final int FAILED = 1;
    public static final int BAD_INPUT = 2;

    public static final String RAISE_THE_HEAP = "Raise the heap with -Xmx, which ./oct takes in JAVA_OPTS";

    private Commands() {}

    /** Returns a command that keeps the conventions. */
    public static CommandLine of(Object command) {
        CommandLine line = new CommandLine(command);
        setVersion(line, "OctGrader " + command.getClass().getPackage().getImplementationVersion());
        return line.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, args) -> {
                    CommandLine failed = e.getCommandLine();
                    String problem = String.valueOf(e.getMessage()).replaceFirst("\\.$", "");
                    say(problem + ". See '" + failed.getCommandSpec().qualifiedName() + " --help'.", failed.getErr());
                    return BAD_INPUT;
                })
                .setExecutionExceptionHandler((e, failed, parsed) -> report(e, failed.getErr()))
                .setExecutionStrategy(parsed -> {
                    try {
                        return new CommandLine.RunLast().execute(parsed);
                    } catch (Error e) {
                        return report(e, parsed.commandSpec().commandLine().getErr());
                    }
                });
    }

    /** Turns a value that the library refuses into a usage error. */
    public static <T> T checked(CommandSpec command, Supplier<T> value) {
        try {
            return value.get();
        } catch (IllegalArgumentException | DeviceUnavailableException e) {
            throw new ParameterException(command.commandLine(), String.valueOf(e.getMessage()), e);
        }
    }

    /** Prints the one line for a failure, and returns the status. {@code -Doct.trace=true} adds the stack trace. */
    public static int report(Throwable failure, PrintWriter err) {
        say(describe(failure), err);
        if (Boolean.getBoolean("oct.trace")) {
            failure.printStackTrace(err);
        }
        err.flush();
        return failure instanceof InputException ? BAD_INPUT : FAILED;
    }

    /** Returns why a file could not be used. The JDK gives only the path for the commonest causes. */
    public static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        }
        if (failure.getCause() instanceof IOException deeper) {
            return reason(deeper);
        }
        return String.valueOf(failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
    }

    private static void setVersion(CommandLine command, String version) {
        command.getCommandSpec().version(version);
        command.getSubcommands().values().forEach(below -> setVersion(below, version));
    }

    private static String describe(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InputException
                    || cause instanceof LibraryUnavailableException
                    || cause instanceof DeviceUnavailableException) {
                return String.valueOf(cause.getMessage());
            } else if (cause instanceof OutOfMemoryError) {
                return "out of memory, with a Java heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MB. " + RAISE_THE_HEAP + ".";
            }
        }
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        if (cause instanceof FileSystemException named) {
            return named.getFile() + ": " + reason(named) + ". Check the path and its permissions.";
        } else if (cause instanceof IOException || cause instanceof CancellationException) {
            return String.valueOf(failure.getMessage());
        }
        return "failed unexpectedly with " + failure + ". For the stack trace, add -Doct.trace=true to JAVA_OPTS.";
    }

    private static void say(String message, PrintWriter err) {
        err.println("oct: " + message.replaceAll("\\p{Cc}+", " "));
    }
}
