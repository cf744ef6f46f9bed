package org.octgrader.cohort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.octgrader.cohort.Archives.volume;
import static org.octgrader.scan.Laterality.OD;
import static org.octgrader.scan.Laterality.OS;

import java.io.IOException;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.octgrader.errors.InputException;
import org.octgrader.scan.Patient;

class ManifestTest extends ArchiveFixture {
    @Test
    void suppliesAndReplacesDetailsButNeverOverrulesAnEye() throws IOException {
        archive.pictures("scans/stack", 'N');
        archive.e2e("scans/renamed.e2e", 'W');
        archive.e2e("other-eye.e2e", 'N');
        archive.e2e("twice.e2e", 'N');
        archive.e2e("unlisted.e2e", 'N');
        archive.e2e("both.e2e", volume('N', "B", OD, "2020-01-01"), volume('N', "B", OS, "2020-06-01"));

        run("""
                \uFEFFClinic list;;;\r
                Path;Patient ID;Eye;Date\r
                scans\\stack;007;right;14.03.2019\r
                scans/renamed.e2e;007;;2019-09-01 10:30\r
                ./scans/renamed.e2e;007;OD;\r
                other-eye.e2e;007;OS;2019-01-01\r
                twice.e2e;007;OD;2019-01-01\r
                twice.e2e;008;OD;2019-01-01\r
                both.e2e;009;OD;2020-01-01\r
                missing.e2e;007;OD;2019-01-01\r
                """);

        assertThat(archive.rows("eyes", "patient", "eye", "first_date", "neovascular_by"))
                .containsExactly("007|OD|2019-03-14|2019-09-01", "009|OD|2020-01-01|", "009|OS|2020-06-01|");
        assertThat(archive.rows("unplaced", "image", "reason"))
                .containsExactly(
                        "other-eye.e2e|the manifest and the file differ on the eye",
                        "twice.e2e|the manifest gives more than one patient");
        assertThat(archive.rows("failures", "image", "problem", "manifest_row"))
                .containsExactly("missing.e2e|does not exist|10");
        assertThat(archive.calls).hasValue(6);
    }

    @Test
    void correctingItCostsNoGrading() throws IOException {
        archive.e2e("a.e2e", volume('N', "B", OD, "2020-01-01"), volume('N', "B", OD, "2020-06-01"));
        run("path\na.e2e\n");

        run("path,series,date\na.e2e,1,2021-02-03\n");

        assertThat(archive.calls).hasValue(0);
        assertThat(archive.rows("volumes", "date")).containsExactly("2020-01-01", "2021-02-03");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2021/3/4            | ''
            20210304            | ''
            2021-03-04T09:00:00 | ''
            4.3.2021            | ''
            04-MAR-2021         | ''
            "March 4, 2021"     | ''
            04/03/2021          | 25/03/2021
            3/4/2021 9:00 AM    | 3/25/2021
            """)
    void readsDatesAsPeopleWriteThem(String date, String neighbour) throws IOException {
        archive.e2e("a.e2e", 'N');

        run("path,date\na.e2e," + date + "\nb.e2e," + neighbour + "\n");

        assertThat(archive.rows("volumes", "date")).containsExactly("2021-03-04");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.e2e,OD,04/03/2021 | ''         | row 2 has a date that could be day first or month first
            a.e2e,OD,25/03/2021 | 03/25/2021 | row 3 puts day and month in another order
            a.e2e,OD,2021-02-30 | ''         | row 2 has a date that is not a day
            a.e2e,OD,4/3/21     | ''         | row 2 has a date that is not a day
            a.e2e,OD,44259      | ''         | row 2 has a date that is not a day
            a.e2e,1,            | ''         | row 2 has an eye that is neither right nor left
            ,OD,                | ''         | row 2 has no path
            """)
    void refusesWhatItWouldHaveToGuessBeforeGradingAnything(String row, String neighbour, String problem)
            throws IOException {
        archive.e2e("a.e2e", 'N');

        assertThatThrownBy(() -> run("path,eye,date\n" + row + "\nb.e2e,OD," + neighbour + "\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(problem);
        assertThat(archive.calls).hasValue(0);
    }

    @Test
    void refusesAnIdThatASpreadsheetHasRounded() {
        assertThatThrownBy(() -> run("path,patient\na.e2e,4.85778E+09\n"))
                .hasMessageContaining("row 2 has a patient id");
    }

    @Test
    void refusesTwoSpellingsOfOneIdAndNamesTheRows() {
        assertThatThrownBy(() -> run("path,patient\na.e2e,0042\nb.e2e,7\nc.e2e,42\n"))
                .hasMessageContaining("rows 2 and 4");
    }

    @Test
    void oneIdJoinsFilesWithOtherIdsOnlyIfTheirDatesOfBirthAgree() throws IOException {
        archive.e2e("a.e2e", volume('N', "visit-1", OD, "2020-01-01"));
        archive.e2e("b.e2e", volume('W', "visit-2", OD, "2021-01-01"));
        archive.e2e("c.e2e", volume('N', "A", OD, "2020-01-01"));
        archive.e2e("d.e2e", volume('W', Patient.of("B", "", "", LocalDate.of(1950, 1, 2), null), OD, "2021-01-01"));
        run("path,patient\na.e2e,1\nb.e2e,1\nc.e2e,2\nd.e2e,2\n");

        assertThat(archive.rows("eyes", "patient", "stage")).containsExactly("1|NEOVASCULAR");
        assertThat(archive.rows("unplaced", "manifest_row", "reason"))
                .containsExactly(
                        "4|the patient id is used with several dates of birth",
                        "5|the patient id is used with several dates of birth");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7,1900-01-01     | the date is from before there was OCT
            7,1970-01-01     | the date is from before there was OCT
            7,2202-03-04     | the date is in the future
            7,2021-04-03     | the manifest has the file's date with day and month swapped
            "#REF!",2021-03-04 | the manifest has a spreadsheet's error in place of the patient id
            """)
    void aRowThatCannotBeTrueKeepsItsScanOutOfTheTimelines(String cells, String reason) throws IOException {
        archive.e2e("a.e2e", volume('N', "7", OD, "2020-01-01"));
        archive.e2e("b.e2e", volume('W', "7", OD, "2021-03-04"));
        run("path,patient,date\na.e2e,7,2020-01-01\nb.e2e," + cells + "\n");

        assertThat(archive.rows("unplaced", "image", "reason")).containsExactly("b.e2e|" + reason);
        assertThat(archive.rows("eyes", "scans", "stage")).containsExactly("1|NORMAL");
    }

    private void run(String manifest) throws IOException {
        archive.run(Cohort.of(archive.write("manifest.csv", manifest.getBytes(UTF_8)), archive.out)
                .pseudonyms(false));
    }
}
