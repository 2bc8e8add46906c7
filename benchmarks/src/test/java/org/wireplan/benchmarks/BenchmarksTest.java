package org.wireplan.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.plan.Table;

/** Nothing is timed here: these tests show that each benchmark does the work that its row claims. */
class BenchmarksTest {
    @Test
    void theChainOfIfsHasTheTablesThresholds() {
        List<Table.Range> ranges = new Lookup().table.ranges();

        assertThat(ranges).hasSizeGreaterThan(2);
        for (int i = 0; i < ranges.size(); i++) {
            assertThat(Lookup.byHand(ranges.get(i).fromBytes())).isEqualTo(i);
            assertThat(Lookup.byHand(ranges.get(i).toBytes())).isEqualTo(i);
        }
    }

    @Test
    void theLargestPlansHaveAnAnswer() {
        Planning planning = new Planning();

        assertThat(planning.tebibyte().best()).isPresent();
        assertThat(planning.billionBlocks().best()).isPresent();
    }

    @Test
    void theExecutorMovesWhatItsTimeIsDividedBy() {
        Execute execute = new Execute();

        assertThat(execute.largePut().counts().bytesMoved()).isEqualTo(4 << 20);
        assertThat(execute.largePut().counts().packets()).isGreaterThanOrEqualTo(1024);
        assertThat(execute.stream().counts().messages()).isEqualTo(Execute.PUTS);
        assertThat(execute.fewRanks().counts().messages()).isEqualTo(Execute.RANKS * Execute.PUTS_PER_RANK);
    }

    @Test
    void theAllreduceSendsAMessageFromEachRankInEachRound() {
        assertThat(new Execute().allreduce().traffic())
                .hasSize(1024 * 10)
                .allMatch(pair -> pair.payloadBytes() == 1024);
        assertThat(new Planning().millionRanks().candidates())
                .hasSameSizeAs(new Planning().thousandRanks().candidates());
    }

    @Test
    void aRatioBeyondItsTargetIsMissed() {
        assertThat(Result.atMost(2, "lookup", new Pair(30, 10)).line()).contains(" 3x ", "at most 2x", "MISSED");
        assertThat(Result.asFast(200, "plan", new Pair(10, 2500)).line())
                .contains("250x as fast", "at least 200x", "holds");
        assertThat(Result.asFast(200, "plan", new Pair(10, 1999)).isMissed()).isTrue();
        assertThat(Result.noAllocation("put", 16).isMissed()).isTrue();
        assertThat(Result.skipped("stream", "no smpicc").line()).isEqualTo("stream (no smpicc): skipped");
    }

    @Test
    void rowsAreChosenByName() {
        assertThat(Main.rows(List.of())).containsExactly(Row.values());
        assertThat(Main.rows(List.of("start", "size"))).containsExactly(Row.SIZE, Row.START);
        assertThatThrownBy(() -> Main.rows(List.of("lokup"))).hasMessageContaining("Did you mean lookup");
    }

    @Test
    void aLargeCaseGrowsTenfold() {
        assertThat(LargeCase.ALL.get(0).input().apply(10).lines())
                .hasSize(100_001)
                .endsWith("10400000,10");
        assertThat(LargeCase.ALL.get(1).input().apply(1).lines())
                .hasSize(100_001)
                .contains("400000,41.000", "400008,81.001");
        assertThat(LargeCase.ALL.get(3).input().apply(10)).contains("decomposition: 320x32x32");
    }
}
