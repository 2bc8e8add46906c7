package org.wireplan.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WordsTest {
    private static DayOfWeek day(String text) {
        return Words.parse(text, "a day", DayOfWeek.class, Map.of("mon", DayOfWeek.MONDAY));
    }

    @Test
    void aWordIsReadInAnyCaseOrByItsAlias() {
        assertThat(List.of(day(" Monday"), day("MON"))).containsOnly(DayOfWeek.MONDAY);
    }

    @Test
    void aSlipGetsTheNearestNameAndNonsenseGetsNone() {
        assertThatThrownBy(() -> day("firday")).hasMessageContaining("Did you mean friday?");
        assertThat(Nearest.to("banana", List.of("latency", "mtu"))).isEmpty();
    }
}
