package org.octgrader.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.errors.MalformedInputException;

class PatientIdsTest {
    private final PatientIds ids = new PatientIds("table.csv");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"ab12|AB12", "0042|42", "42|42.0", "4,711|4711", "AB-12|AB 12", "P007|P7"})
    void twoSpellingsOfOneIdStopTheReadingAndNameBothRows(String first, String second) {
        assertThat(ids.check(2, first)).contains(first);
        assertThat(ids.check(3, first)).contains(first);
        assertThatThrownBy(() -> ids.check(9, second))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContainingAll("table.csv", "rows 2 and 9")
                .hasMessageNotContainingAny(first, second);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1-12|11-2", "420|42", "1.1|1.10", "0|1", "12E3|12000", "#12|#13", "\u674e1|\u738b1"})
    void differentIdsPass(String first, String second) {
        assertThat(ids.check(2, first)).contains(first);
        assertThat(ids.check(3, second)).contains(second);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"1.23457E+11", "1,2E+11", "#REF!", "#NAME?", "#DIV/0!", "#BEZUG!", "#NV", "####", "Err:502"})
    void whatASpreadsheetHasDamagedIsNoPatient(String id) {
        assertThatThrownBy(() -> ids.check(5, id)).hasMessageContainingAll("row 5", "spreadsheet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Anonymous", "unknown", "XXXX", "--"})
    void aPlaceholderIsNoId(String id) {
        assertThat(ids.check(2, id)).isEmpty();
    }

    @Property(tries = 200, seed = "1")
    void distinctNumbersAreNeverTakenForOneAnother(
            @ForAll @LongRange(min = 1, max = 100_000) long first, @ForAll @LongRange(min = 1, max = 1000) long step) {
        PatientIds table = new PatientIds("t");
        table.check(2, Long.toString(first));
        assertThat(table.check(3, Long.toString(first + step))).isPresent();
    }
}
