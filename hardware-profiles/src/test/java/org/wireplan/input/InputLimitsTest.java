package org.wireplan.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;

class InputLimitsTest {
    private static TextFile read(String text) {
        return TextFile.read("f", new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    @Test
    void aFileAtEachLimitIsReadAndOnePastItIsRefused() {
        assertThat(read("a\n" + "x".repeat(100_000)).lines()).hasSize(2);
        assertThatThrownBy(() -> read("a\n" + "x".repeat(100_001)))
                .hasMessageContainingAll("f:2", "100,000 characters");
        assertThat(read("\n".repeat(2_000_000)).text()).hasSize(2_000_000);
        assertThatThrownBy(() -> read("\n".repeat(2_000_001))).hasMessageContaining("2,000,000 lines");
    }
}
