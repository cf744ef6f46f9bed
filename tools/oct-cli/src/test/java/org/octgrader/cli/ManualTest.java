package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.octgrader.testing.SharedFiles;

/** Holds the code of the README and the manual to the library. */
class ManualTest {
    private static final Path ROOT = SharedFiles.projectRoot();

    /** Values that the manual leaves to its reader. The README must stand without them. */
    private static final String GIVEN = """
            Path path; OctVolume volume; OctGrader grader; int depth, aScans; short[] firstFrame, secondFrame;
            java.time.LocalDate march, august; Grading first, second; List<StagedVolume> volumes;
            """;

    static List<String> pagesWithJava() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "examples/README.md"),
                            docs.map(page -> "docs/" + page.getFileName())
                                    .filter(page -> page.endsWith(".md"))
                                    .filter(page -> !blocks(page, "java").isEmpty()))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pagesWithJava")
    void itsJavaCompilesWithTheImportsOfJShell(String page, @TempDir Path folder) throws IOException {
        List<String> blocks = blocks(page, "java");
        assertThat(blocks).isNotEmpty();
        StringBuilder source = new StringBuilder("import java.io.*; import java.nio.file.*; import java.util.*;\n")
                .append(read("tools/oct-cli/src/main/jshell/startup.jsh"))
                .append("class Page {\n")
                .append(page.endsWith("README.md") ? "" : GIVEN);
        for (int i = 0; i < blocks.size(); i++) {
            source.append("void block" + i + "() throws Exception {\n" + blocks.get(i) + "}\n");
        }
        Path file = Files.writeString(folder.resolve("Page.java"), source.append("}\n"));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-encoding", "UTF-8", file.toString());
        assertThat(status)
                .as("%s: %s", page, errors.toString(StandardCharsets.UTF_8))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "docs/setup.md, xml, examples/application/pom.xml",
        "docs/setup.md, kotlin, examples/application/build.gradle.kts",
        "docs/models.md, json, examples/vendor/model/bundle.json"
    })
    void otherCodeIsQuotedFromAnExampleThatRuns(String page, String language, String example) {
        assertThat(blocks(page, language))
                .isNotEmpty()
                .allSatisfy(block -> assertThat(read(example)).containsIgnoringWhitespaces(block));
    }

    @Test
    void theSetupPageNamesThisVersion() {
        String version = read("pom.xml").replaceFirst("(?s).*?(<version>.*?</version>).*", "$1");
        assertThat(read("docs/setup.md")).contains(version);
    }

    private static List<String> blocks(String page, String language) {
        return Pattern.compile("(?ms)^```" + language + "\\n(.*?)^```")
                .matcher(read(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static String read(String file) {
        return contentOf(ROOT.resolve(file).toFile(), StandardCharsets.UTF_8);
    }
}
