package org.octgrader.train.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.errors.InputException;

class SafetensorsTest {
    @TempDir
    Path folder;

    @Test
    void refusesOffsetsThatWrapRound() throws IOException {
        byte[] index = ("{\"w\":{\"dtype\":\"F32\",\"data_offsets\":[" + Long.MAX_VALUE + "," + (Long.MIN_VALUE + 3)
                        + "]}}")
                .getBytes(StandardCharsets.UTF_8);
        byte[] file = ByteBuffer.allocate(8 + index.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(index.length)
                .put(index)
                .array();
        Safetensors weights = Safetensors.open(Files.write(folder.resolve("w"), file));
        assertThatThrownBy(() -> weights.values("w", 1)).isInstanceOf(InputException.class);
    }

    @Test
    void readsATensorAndRefusesEveryTruncation() throws IOException {
        byte[] index =
                "{\"w\":{\"dtype\":\"F32\",\"shape\":[1,2],\"data_offsets\":[4,12]}}".getBytes(StandardCharsets.UTF_8);
        byte[] whole = ByteBuffer.allocate(8 + index.length + 12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(index.length)
                .put(index)
                .putFloat(9)
                .putFloat(1.5f)
                .putFloat(-2)
                .array();
        Safetensors file = Safetensors.open(Files.write(folder.resolve("whole"), whole));
        assertThat(file.values("w", 2)).containsExactly(1.5f, -2);
        assertThat(file.size("w", 1)).isEqualTo(2);
        assertThatThrownBy(() -> file.values("w", 3)).hasMessageContaining("no float32 tensor w of 3 values");
        for (int length = 0; length < whole.length; length++) {
            Path cut = Files.write(folder.resolve("cut" + length), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> Safetensors.open(cut).values("w", 2)).isInstanceOf(InputException.class);
        }
    }
}
