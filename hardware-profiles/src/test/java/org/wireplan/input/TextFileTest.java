package org.wireplan.input;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFileTest {
    @TempDir
    Path folder;

    private static TextFile read(byte[] bytes) {
        return TextFile.read("in", new ByteArrayInputStream(bytes));
    }

    @Test
    void marksAndLineEndsChangeNothing() {
        assertThat(read("\uFEFFa\r\nb\r".getBytes(UTF_8)).text()).isEqualTo("a\nb\n");
        assertThat(read("\uFEFFa\r\nb".getBytes(UTF_16LE)).lines()).containsExactly("a", "b");
    }

    @Test
    void whatCannotBeReadSaysWhy() {
        assertThatThrownBy(() -> read(new byte[(16 << 20) + 1])).hasMessageContaining("16 MiB");
        assertThatThrownBy(() -> TextFile.read(folder)).hasMessageContaining("is a directory");
        assertThatThrownBy(() -> TextFile.read(folder.resolve("none"))).hasMessageContaining("no such file");
    }
}
