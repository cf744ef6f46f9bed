package org.octgrader.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SeedsTest {
    // From a seed that is refused, fuzzing would reach little of a parser.
    @ParameterizedTest
    @EnumSource
    void everySeedIsSound(Parser parser, @TempDir Path folder) throws IOException {
        assertThat(Seeds.of(parser, folder)).isNotEmpty().allSatisfy(seed -> parser.parse(seed, folder));
    }
}
