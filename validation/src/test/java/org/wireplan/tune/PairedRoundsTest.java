package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.wireplan.advice.Ratio;
import org.wireplan.tune.PairedRounds.Round;

class PairedRoundsTest {
    private static final Shape SMALL = Shape.contiguous(8);
    private static final Shape LARGE = Shape.contiguous(4096);
    private static final ProtocolRanges BEFORE = ProtocolRanges.of(Map.of(0L, "eager"));
    private static final ProtocolRanges AFTER = ProtocolRanges.of(Map.of(0L, "eager", 1024L, "rendezvous"));

    /** The defaults take 100 ns at both sizes. */
    private static Round round(double small, double large, double controlLarge) {
        return new Round(
                Map.of(SMALL, 100.0, LARGE, 100.0),
                Map.of(SMALL, small, LARGE, large),
                Map.of(SMALL, 100.0, LARGE, controlLarge));
    }

    private static Optional<PairedComparison> compare(Map<Long, Double> counts, Round... rounds) {
        return new PairedRounds(List.of(rounds)).compare(Fixtures.SEND, BEFORE, AFTER, counts);
    }

    @Test
    void theIntervalIsStudentsOnLogarithms() {
        Ratio ratio = PairedRounds.ofLogs(new double[] {0.9, 1.0, 1.1});

        // t(0.975, 2) = 4.303, and 4.303 * 0.1 / sqrt(3) = 0.2484.
        assertThat(Math.log(ratio.low())).isCloseTo(0.7516, within(1e-4));
        assertThat(Math.log(ratio.high())).isCloseTo(1.2484, within(1e-4));
    }

    @Test
    void luckAtASizeWhoseProtocolIsTheSameIsNoGain() {
        Round lucky = round(50, 25, 100);

        assertThat(compare(Map.of(), lucky, lucky, lucky).orElseThrow().gain().value())
                .isCloseTo(Math.sqrt(1 * 4), within(1e-9));
    }

    @Test
    void aClearLossThereDoesCountAndIsListed() {
        Round loses = round(200, 25, 100);
        PairedComparison comparison = compare(Map.of(), loses, loses, loses).orElseThrow();

        assertThat(comparison.gain().value()).isCloseTo(Math.sqrt(0.5 * 4), within(1e-9));
        assertThat(comparison.slower()).extracting(PairedComparison.Row::shape).containsExactly(SMALL);
    }

    @Test
    void aWorkloadCountsItsTotalTime() {
        Round round = round(100, 25, 100);

        assertThat(compare(Map.of(8L, 3.0, 4096L, 1.0), round, round, round)
                        .orElseThrow()
                        .gain()
                        .value())
                .isCloseTo(400.0 / 325, within(1e-9));
    }

    @Test
    void aGainThatTheControlCouldMatchIsNone() {
        PairedComparison steady = compare(Map.of(), round(100, 50, 99), round(100, 50, 100), round(100, 50, 101))
                .orElseThrow();
        PairedComparison noisy = compare(Map.of(), round(100, 50, 50), round(100, 50, 100), round(100, 50, 200))
                .orElseThrow();

        assertThat(steady.showsAGain()).isTrue();
        assertThat(noisy.showsAGain()).isFalse();
    }

    @Test
    void aRoundThatWasCutShortDoesNotCount() {
        Round whole = round(100, 50, 100);
        Round cut = new Round(whole.defaults(), Map.of(SMALL, 100.0), Map.of());

        assertThat(compare(Map.of(), cut, whole, whole)).isEmpty();
    }
}
