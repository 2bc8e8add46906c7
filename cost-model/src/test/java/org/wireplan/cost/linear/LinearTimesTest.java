package org.wireplan.cost.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import org.junit.jupiter.api.Test;

class LinearTimesTest {
    private static final Path POST = Path.of(CostKind.POST, 100);
    private static final Path WIRE = Path.of(CostKind.WIRE, new Line(0, 0.1));

    @Test
    void theLaterOfTwoTimesHoldsUntilTheyCross() {
        ValidRange range = new ValidRange(200);

        assertThat(range.later(POST, WIRE)).isSameAs(POST);
        assertThat(range.holdsUpToBytes()).isEqualTo(1000);
    }

    @Test
    void aTimeThatIsLaterAndSteeperHoldsForEver() {
        ValidRange range = new ValidRange(2000);

        assertThat(range.later(POST, WIRE)).isSameAs(WIRE);
        assertThat(range.holdsUpToBytes()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aCountOfPacketsHoldsUntilTheLastIsFull() {
        ValidRange range = new ValidRange(2500);

        assertThat(range.stepsFor(new Line(0, 1), 1000)).isEqualTo(Line.of(3));
        assertThat(range.holdsUpToBytes()).isEqualTo(3000);
    }

    @Test
    void aBreakdownAddsUpEachKindInTheOrderOfThePath() {
        Path path = POST.plus(WIRE).plus(POST, Line.of(3));

        assertThat(Breakdown.of(path).timesAt(500))
                .containsExactly(entry(CostKind.POST, 400.0), entry(CostKind.WIRE, 50.0));
    }

    @Test
    void theTimeBetweenTwoMomentsOnDifferentPathsHasNoNegativePart() {
        // At 4,000 B the wire takes 400 ns, which is 300 ns after a post that it did not wait for.
        assertThat(Breakdown.of(WIRE.since(POST, 4000)).timesAt(4000)).containsExactly(entry(CostKind.WIRE, 300.0));
    }
}
