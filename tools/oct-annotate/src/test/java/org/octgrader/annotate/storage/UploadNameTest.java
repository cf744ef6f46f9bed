package org.octgrader.annotate.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class UploadNameTest {
    @Property(seed = "1")
    void aPathIsRefusedOrLiesBelowTheFolder(
            @ForAll @StringLength(max = 6) @Chars({'.', '/', '\\', ':', 'a', ' ', '\0'}) String name) {
        Path folder = Path.of("no-such-folder", "upload");
        try {
            assertThat(Uploads.place(folder, name).normalize())
                    .startsWithRaw(folder)
                    .isNotEqualTo(folder);
        } catch (Refusal refused) {
            assertThat(name).doesNotMatch("a[a .]*");
        }
    }
}
