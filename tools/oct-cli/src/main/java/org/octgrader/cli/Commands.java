package org.octgrader.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.octgrader.errors.InputException;
import picocli.CommandLine;

/** The conventions of every command: status 0 when done, 2 with one line for bad input or usage, 1 for the rest. */
final class Commands {
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;

    private Commands() {}

    static CommandLine of(Object command) {
        return new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, args) -> {
                    CommandLine failed = e.getCommandLine();
                    String name = failed.getCommandSpec().qualifiedName();
                    failed.getErr().println("oct: " + e.getMessage() + ". See '" + name + " --help'.");
                    return BAD_INPUT;
                })
                .setExecutionExceptionHandler((e, failed, parsed) -> {
                    if (e instanceof InputException) {
                        failed.getErr().println("oct: " + e.getMessage());
                        return BAD_INPUT;
                    }
                    if (e instanceof IOException || e instanceof UncheckedIOException) {
                        failed.getErr().println("oct: " + e.getMessage());
                        return FAILED;
                    }
                    throw e;
                });
    }
}
