package org.octgrader.cohort.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.octgrader.errors.MalformedInputException;

class ManifestDatesTest {
    private static final List<String> STYLES =
            List.of("uuuu-MM-dd", "uuuuMMdd", "d/M/uuuu", "MM/dd/uuuu", "dd.MM.uuuu", "d-MMM-uuuu", "MMMM d uuuu");

    @Property(seed = "8", tries = 200)
    void aColumnInOneStyleIsReadRightOrRefused(
            @ForAll @Size(min = 1, max = 3) List<@IntRange(min = 10_000, max = 22_000) Integer> days,
            @ForAll @IntRange(max = 6) int style)
            throws IOException {
        List<LocalDate> dates = days.stream().map(LocalDate::ofEpochDay).toList();
        DateTimeFormatter format = DateTimeFormatter.ofPattern(STYLES.get(style), Locale.ENGLISH);
        Path file = Files.createTempFile("manifest", ".csv");
        List<LocalDate> read = new ArrayList<>();
        try {
            Files.writeString(
                    file,
                    dates.stream()
                            .map(date -> "a," + format.format(date))
                            .collect(Collectors.joining("\n", "path,date\n", "")));
            Manifest.forEachRow(file, row -> read.add(row.date().orElseThrow()));
            assertThat(read).isEqualTo(dates);
        } catch (MalformedInputException e) {
            assertThat(STYLES.get(style)).contains("/");
            assertThat(dates).allMatch(date -> date.getDayOfMonth() <= 12);
        } finally {
            Files.delete(file);
        }
    }
}
