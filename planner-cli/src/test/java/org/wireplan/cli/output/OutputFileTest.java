package org.wireplan.cli.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void aFileIsReplacedOnlyOnRequestAndLeavesNoDraft() throws IOException {
        Path path = Files.writeString(folder.resolve("out"), "old");
        assertThatThrownBy(() -> new OutputFile(path, false)).hasMessageContaining("--force");
        assertThat(path).hasContent("old");
        new OutputFile(path, true).write("new");
        assertThat(path).hasContent("new");
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @Test
    void aMissingFolderIsRefusedBeforeAnyWork() {
        assertThatThrownBy(() -> new OutputFile(folder.resolve("a/b"), false)).hasMessageContaining("no directory");
    }
}
