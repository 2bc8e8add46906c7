package org.wireplan.knob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.input.TextFile;

class KnobFileTest {
    @Test
    void readsAssignmentsAsAShellDoes() {
        assertThat(read("""
                \uFEFF#!/bin/sh\r
                A=1\r
                  export B="intra:8k,inter:16k"  # why\r
                export C='x y' D=; E=a#b
                declare -x F="$(date)"
                """)).containsExactly("A=1", "B=intra:8k,inter:16k", "C=x y", "D=", "E=a#b", "F=$(date)");
    }

    @Test
    void readsAValueWithSpacesAsEnvPrintsIt() {
        assertThat(read("A=gdb -quiet\n")).containsExactly("A=gdb -quiet");
    }

    @Test
    void readsCompilerDefinitions() {
        assertThat(read("-DA=1 -DB=2\nexport CPPFLAGS=\"$CPPFLAGS -O2 -DC=3\"\n"))
                .containsExactly("A=1", "B=2", "C=3");
    }

    @Test
    void namesEveryLineThatIsNoAssignment() {
        assertThatThrownBy(() -> read("A=1\nB 2\nC=\"open\n"))
                .hasMessageContaining("job.env:2: expected NAME=VALUE")
                .hasMessageContaining("job.env:3: ");
    }

    @Test
    void survivesAVeryLongLine() {
        assertThat(read("A=" + "'x'".repeat(20_000))).containsExactly("A=" + "x".repeat(20_000));
    }

    private static List<String> read(String text) {
        return KnobFile.read(new TextFile("job.env", text)).stream()
                .map(setting -> setting.name() + "=" + setting.value())
                .toList();
    }
}
