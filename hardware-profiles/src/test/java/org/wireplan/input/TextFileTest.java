package org.wireplan.input;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252", "UTF-16"})
    void aMicroSignSurvivesItsEncoding(String encoding) {
        String text = "size,time (\u00b5s)\n8,1.5\n";

        assertThat(read(text.getBytes(Charset.forName(encoding))).text()).isEqualTo(text);
    }

    @Test
    void whatCannotBeReadSaysWhy() {
        assertThatThrownBy(() -> read(new byte[(16 << 20) + 1])).hasMessageContaining("16 MiB");
        assertThatThrownBy(() -> TextFile.read(folder)).hasMessageContaining("is a directory");
        assertThatThrownBy(() -> TextFile.read(folder.resolve("none"))).hasMessageContaining("no such file");
    }
}
