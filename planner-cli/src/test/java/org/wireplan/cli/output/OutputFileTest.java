package org.wireplan.cli.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputFileTest {
    @TempDir
    Path folder;

    private static OutputFile file(Path path, boolean replace) {
        return new OutputFile(path, replace, List.of());
    }

    @Test
    void aFileIsReplacedOnlyOnRequestAndLeavesNoDraft() throws IOException {
        Path path = Files.writeString(folder.resolve("out"), "old");

        assertThatThrownBy(() -> file(path, false)).hasMessageContaining("--force");
        assertThat(path).hasContent("old");
        file(path, true).write("new");
        assertThat(path).hasContent("new");
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @Test
    void aMissingFolderIsRefusedBeforeAnyWork() {
        assertThatThrownBy(() -> file(folder.resolve("a/b"), false)).hasMessageContaining("no directory");
    }

    @ParameterizedTest
    @CsvSource({"rw-------, true", "rwxr-x---, false"})
    void aFileKeepsItsModeAndItsOtherNames(String mode, boolean linked) throws IOException {
        Path path = Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("a"), "the old text"), PosixFilePermissions.fromString(mode));
        Path other = linked ? Files.createLink(folder.resolve("b"), path) : path;

        file(path, true).write("new");
        assertThat(other).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                .isEqualTo(mode);
    }

    @Test
    void aNamedLinkIsFollowedToItsEndThoughNothingIsThere() throws IOException {
        Files.createSymbolicLink(folder.resolve("second"), Path.of("new"));
        Path link = Files.createSymbolicLink(folder.resolve("first"), Path.of("second"));

        file(link, false).write("text");
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("new")).hasContent("text");
        assertThatThrownBy(() -> file(Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop")), true))
                .hasMessageContaining("circle");
    }

    @Test
    void aLinkThatTheUserDidNotNameIsNeverFollowed() throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "mine");
        Path guessed = Files.createSymbolicLink(
                folder.resolve(".wireplan-" + ProcessHandle.current().pid() + ".part"), other);

        file(folder.resolve("out"), false).write("text");
        assertThatThrownBy(() -> OutputFile.unnamed(guessed, true, List.of())).hasMessageContaining("is a link");
        assertThat(other).hasContent("mine");
        assertThat(Files.isSymbolicLink(folder.resolve("out"))).isFalse();
    }

    @Test
    void aPipeIsWrittenAsAStream() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        CompletableFuture<Void> writing =
                CompletableFuture.runAsync(() -> file(pipe, false).write("text"));

        assertThat(Files.readAllLines(pipe)).containsExactly("text");
        writing.join();
        assertThat(Files.isRegularFile(pipe)).isFalse();
    }
}
