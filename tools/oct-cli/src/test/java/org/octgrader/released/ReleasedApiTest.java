package org.octgrader.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.testing.SharedFiles;

/**
 * Keeps the promise that a program which follows the released manual still works, or has its upgrade step in CHANGELOG.md.
 * {@code api.txt} holds the {@link PublicMembers} of the types that the released manual and examples name.
 */
class ReleasedApiTest {
    private static final String RELEASE = "3c7f8a6";
    private static final Path ROOT = SharedFiles.projectRoot();

    /** Values that the released manual leaves to its reader. */
    private static final String GIVEN = """
            Path path; OctVolume volume; OctGrader grader; int depth, aScans; short[] firstFrame, secondFrame;
            java.time.LocalDate march, august; Grading first, second; List<StagedVolume> volumes;
            """;

    @Test
    void everyReleasedMemberIsStillThereOrIsNamedInTheChangelog() {
        List<String> steps = contentOf(ROOT.resolve("CHANGELOG.md").toFile(), UTF_8)
                .lines()
                .map(ReleasedApiTest::codeIn)
                .toList();
        List<String> released = contentOf(ReleasedApiTest.class.getResource("api.txt"), UTF_8)
                .lines()
                .toList();
        assertThat(released).contains("org.octgrader.inference.OctGrader");

        List<String> unexplained = new ArrayList<>();
        String type = "";
        List<String> today = List.of();
        for (String line : released) {
            if (!line.startsWith(" ")) {
                type = line;
                today = PublicMembers.of(type);
            } else if (!today.contains(line.strip()) && !isNamed(type, line.strip(), steps)) {
                unexplained.add(type + line);
            }
        }
        assertThat(unexplained)
                .as("breaks for which no row of CHANGELOG.md has `Type` and `member`, or `new Type`")
                .isEmpty();
    }

    @Test
    @Tag("slow")
    void theReleasedManualAndExamplesCompile(@TempDir Path folder) throws Exception {
        SharedFiles.skipUnless(git("cat-file", "-t", RELEASE).startsWith("commit"), "needs the git history");
        String imports = "import java.io.*; import java.nio.file.*; import java.util.*;\n"
                + released("tools/oct-cli/src/main/jshell/startup.jsh");
        List<String> sources = new ArrayList<>();
        for (String file : git("ls-tree", "-r", "--name-only", RELEASE, "README.md", "docs", "examples")
                .lines()
                .toList()) {
            String name = file.replaceAll("\\W", "_");
            Path source = folder.resolve(name + ".java");
            if (file.endsWith(".md")) {
                Files.writeString(source, imports + "class " + name + " {\n" + GIVEN + page(released(file)) + "}");
            } else if (file.endsWith(".jsh")) {
                Files.writeString(source, imports + "class " + name + " {\n" + script(released(file)) + "}");
            } else if (file.matches(".*/src/main/java/org/.*\\.java")) {
                source = Files.writeString(folder.resolve(Path.of(file).getFileName()), released(file));
            } else {
                continue;
            }
            sources.add(source.toString());
        }
        assertThat(contentOf(folder.resolve("README_md.java").toFile(), UTF_8)).contains("OctGrader.create()");

        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()));
        arguments.addAll(sources);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments.toArray(String[]::new));
        assertThat(status).as("%s", errors.toString(UTF_8)).isZero();
    }

    private static boolean isNamed(String binaryName, String member, List<String> steps) {
        String type = binaryName.replaceFirst(".*[.$]", "");
        String name = member.replaceFirst("\\W.*", "");
        Pattern step = Pattern.compile(
                name.equals("new") ? "\\bnew (\\w+\\.)?" + type + "\\b" : "\\b" + type + "\\b.*\\b" + name + "\\b");
        return steps.stream().anyMatch(step.asPredicate());
    }

    private static String codeIn(String markdown) {
        return Pattern.compile("`[^`]+`")
                .matcher(markdown)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining());
    }

    /** Makes a method of each block of Java. */
    private static String page(String markdown) {
        return Pattern.compile("(?ms)^```java\\n(.*?)^```")
                .matcher(markdown)
                .results()
                .map(block -> "void at" + block.start() + "() throws Exception {\n" + block.group(1) + "}\n")
                .collect(Collectors.joining());
    }

    /** Makes one method of a script. Its own one-line methods move to the class, with the variable that they share. */
    private static String script(String jshell) {
        Pattern method = Pattern.compile("(?m)^\\w+ \\w+\\(.*\\) \\{.*}$");
        return "Random random;\n"
                + method.matcher(jshell).results().map(MatchResult::group).collect(Collectors.joining("\n"))
                + "\nvoid run() throws Exception {\n" + method.matcher(jshell).replaceAll("") + "}\n";
    }

    private static String released(String file) throws IOException {
        return git("show", RELEASE + ":" + file);
    }

    private static String git(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("git", "-C", ROOT.toString()));
        command.addAll(List.of(arguments));
        try (var output =
                new ProcessBuilder(command).redirectErrorStream(true).start().getInputStream()) {
            return new String(output.readAllBytes(), UTF_8);
        }
    }
}
