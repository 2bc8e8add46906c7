package org.wireplan.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Recommendation;
import org.wireplan.audit.KnobSearch;
import org.wireplan.input.TextFile;
import org.wireplan.knob.KnobSetting;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;

class ShellValuesTest {

    @ParameterizedTest
    @ValueSource(strings = {"mlx5_*", "mlx5_0:1,mlx5_1:1", "$(id)`id`", "it's \"so\" ; #", "^\\lo"})
    void aValueReachesTheShellAndAKnobFileAsItWasGiven(String value) throws Exception {
        LibraryPolicy start = Library.UCX.policy().with("UCX_NET_DEVICES", value);
        String script = ShellFile.of(
                new KnobSearch(
                        List.of(),
                        start,
                        List.of(),
                        List.of(),
                        Optional.empty(),
                        List.of(),
                        Recommendation.none(Basis.MODEL)),
                "textbook");

        Process shell = new ProcessBuilder("sh", "-c", script + "printf %s \"$UCX_NET_DEVICES\"").start();

        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8)).isEqualTo(value);
        assertThat(Library.UCX
                        .policy()
                        .with(KnobSetting.read(new TextFile("knobs.sh", script)))
                        .settings())
                .isEqualTo(start.settings());
    }

    @Test
    void aControlCharacterIsRefused() {
        assertThatThrownBy(() -> Library.UCX.policy().with("UCX_NET_DEVICES", "lo\nid"))
                .hasMessage("UCX_NET_DEVICES: the value holds a control character.");
        assertThatThrownBy(() -> ShellFile.of(List.of(), Map.of("UCX_PROTOS", "\u001b[2J")))
                .hasMessage("UCX_PROTOS: the value holds a control character.");
    }
}
