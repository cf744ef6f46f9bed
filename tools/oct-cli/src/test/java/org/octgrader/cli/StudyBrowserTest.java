package org.octgrader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.grading.Biomarker;
import org.octgrader.testing.BrowserFixture;
import org.openqa.selenium.By;

class StudyBrowserTest extends BrowserFixture {
    private static final List<String> GRADERS = List.of("Anna", "Bert", "Cleo", "Dora", "Emil");

    private Path study;

    /** Simulates five graders, of whom Bert errs most, and a model. Later labels are harder. */
    @BeforeAll
    void writeAStudy(@TempDir Path folder) throws IOException {
        String labels = Biomarker.ALL.stream().map(Enum::name).collect(Collectors.joining(","));
        StringBuilder grades = new StringBuilder("image,patient,class,grader," + labels);
        StringBuilder predictions = new StringBuilder("image," + labels);
        Random random = new Random(1);
        for (int image = 0; image < 120; image++) {
            int truth = random.nextInt();
            for (String grader : GRADERS) {
                grades.append("\n" + image + "," + image / 2 + ",group " + image % 3 + "," + longName(grader));
                for (Biomarker label : Biomarker.ALL) {
                    int at = Biomarker.ALL.indexOf(label);
                    boolean slip = random.nextDouble() < (grader.equals("Bert") ? 0.3 : 0.01 * at);
                    grades.append(",").append(((truth >> at) & 1) ^ (slip ? 1 : 0));
                }
            }
            predictions.append("\n").append(image);
            for (int at = 0; at < Biomarker.ALL.size(); at++) {
                predictions.append(",").append(0.3 * ((truth >> at) & 1) + 0.7 * random.nextDouble());
            }
        }
        study = folder.resolve("study");
        Run run = Run.oct(
                "agreement",
                Files.writeString(folder.resolve("grades.csv"), grades),
                "--predictions",
                Files.writeString(folder.resolve("predictions.csv"), predictions),
                "--bootstrap=50",
                "--report",
                study);
        assertThat(run.status()).isZero();
    }

    @BeforeEach
    void open() {
        browser.open(study.resolve("study.html").toUri());
    }

    @Test
    void ranksItsTablesSpellsLabelsOutAndNamesTheOutlier() throws IOException {
        assertThat(text("#summary")).contains("Outlying", longName("Bert")).doesNotContain("Anna");
        assertThat(texts("section:nth-of-type(2) td:first-child")).endsWith(longName("Bert"));
        assertThat(texts("section:nth-of-type(3) td:first-child")).contains("subretinal fluid (SRF)");
        assertThat(texts("section:nth-of-type(3) td:nth-child(4)").stream()
                        .map(kappa -> -Double.parseDouble(kappa))
                        .toList())
                .hasSize(11)
                .isSorted();
        browser.screenshot("study");
        useATablet();
        assertNothingScrollsSideways();
        browser.screenshot("study-tablet");
    }

    @Test
    void linksLeadToAHeatMapWithAScaleAndDistinctNames() throws IOException {
        browser.driver().findElement(By.linkText("Figures")).click();
        browser.find("a[href='#pairwise-ERM']").click();
        browser.screenshot("study-figures");
        browser.find("figure:target a[href$=svg]").click();
        browser.await("the figure", () -> browser.driver().getCurrentUrl().endsWith("figures/pairwise-ERM.svg"));
        assertThat(browser.driver().getPageSource())
                .contains("epiretinal membrane (ERM)", ">0.2<", ">0.8<")
                .contains(GRADERS);
    }

    @Test
    void printsEveryColumnOfEveryTable() throws IOException {
        List<String> lastCells = texts("tr > :last-child");
        assertThat(lastCells).hasSizeGreaterThan(100);
        assertThat(browser.print("study").text()).contains(lastCells);
    }

    private static String longName(String grader) {
        return "University reading centre grader " + grader + " (first session)";
    }
}
