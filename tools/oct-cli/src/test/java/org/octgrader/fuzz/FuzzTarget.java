package org.octgrader.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.octgrader.errors.InputException;

/** What Jazzer calls; {@code tools/oct-cli/fuzz} starts it. */
public final class FuzzTarget {
    private static Parser parser;
    private static Path folder;

    private FuzzTarget() {}

    /** Prints the names of the parsers. */
    public static void main(String[] none) {
        for (Parser one : Parser.values()) {
            System.out.println(one.name().toLowerCase(Locale.ROOT));
        }
    }

    /** Takes the name of a parser, and adds its seeds to the corpus in the working folder. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        parser = Parser.valueOf(arguments[0].toUpperCase(Locale.ROOT));
        folder = Files.createTempDirectory(Path.of("."), "input");
        List<byte[]> seeds = Seeds.of(parser, folder);
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of("corpus", "seed-" + i), seeds.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] content) throws IOException {
        try {
            parser.parse(content, folder);
        } catch (InputException refused) {
            // The one way in which a parser may fail.
        }
    }
}
