package org.wireplan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReaderFuzzTest {
    /** In a process of its own, for the sake of the heap's limit. {@code -Dwireplan.fuzz} sets the number of seeds. */
    @Test
    void aMutatedSampleGivesAnAnswerOrARefusal(@TempDir Path folder) throws Exception {
        Process fuzz = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-Dwireplan.root=" + System.getProperty("wireplan.root"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        ReaderFuzz.class.getName(),
                        folder.toString(),
                        "0",
                        System.getProperty("wireplan.fuzz", "600"))
                .redirectErrorStream(true)
                .start();
        String failures = new String(fuzz.getInputStream().readAllBytes(), UTF_8);
        assertThat(fuzz.waitFor()).as(failures).isZero();
    }
}
