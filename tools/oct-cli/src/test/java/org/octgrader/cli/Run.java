package org.octgrader.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import org.octgrader.commands.Commands;

/** What one {@code oct} command did. */
record Run(int status, String out, String err) {
    static Run oct(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Commands.of(new OctCommand())
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(), err.toString());
    }
}
