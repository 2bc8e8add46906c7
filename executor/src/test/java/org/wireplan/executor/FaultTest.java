package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.wireplan.executor.Fixtures.TEXTBOOK;
import static org.wireplan.executor.Fixtures.WRITE;
import static org.wireplan.executor.Fixtures.put;
import static org.wireplan.executor.Fixtures.schedule;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.BitSet;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Schedule;

class FaultTest {
    private static final Faults ROUGH = Faults.NONE.withJitter(0.3).withStalls(0.01, 20_000);

    @Test
    void sixtyFourRanksOfTenThousandFetchAddsEndAtTheSumAndEachFetchADifferentValue() {
        int ranks = 64;
        int each = 10_000;
        RunOptions options = RunOptions.DEFAULT.withFaults(ROUGH);
        try (Cluster cluster = Fixtures.cluster(Fixtures.textbook("nic.queue_depth=2"), ranks + 1, options)) {
            Buffer counter = cluster.rank(ranks).allocate(8);
            BitSet fetched = new BitSet();
            for (int rank = 0; rank < ranks; rank++) {
                Buffer one = cluster.rank(rank).allocate(8);
                one.putLong(0, 1);
                for (int lane = 0; lane < 4; lane++) {
                    Buffer result = cluster.rank(rank).allocate(8);
                    Access add = Access.getAccumulate(one, counter, result, Datatype.INT64, AtomicOp.SUM);
                    addAgainAndAgain(cluster.rank(rank), add, result, each / 4, fetched);
                }
            }
            for (int rank = 0; rank < ranks; rank++) {
                cluster.rank(rank).flush(ranks);
            }
            assertThat(counter.getLong(0)).isEqualTo(640_000);
            assertThat(fetched.cardinality()).isEqualTo(640_000);
            assertThat(fetched.length()).isEqualTo(640_000);
            assertThat(cluster.counts().refusals()).isPositive();
        }
    }

    private static void addAgainAndAgain(Rank rank, Access add, Buffer result, int times, BitSet fetched) {
        rank.start(add).whenFinished(done -> {
            fetched.set((int) result.getLong(0));
            if (times > 1) {
                addAgainAndAgain(rank, add, result, times - 1, fetched);
            }
        });
    }

    @Test
    void jitterLengthensCpuTimeAndLatencyByItsShareOnAverage() {
        double mean = LongStream.range(0, 2000)
                .mapToDouble(seed -> write(Faults.NONE.withJitter(0.5), seed).timeNanos())
                .average()
                .orElseThrow();
        assertThat(mean).isCloseTo(400.8 + 1.5 * (100 + 2000 + 50), withinPercentage(2));
    }

    @Test
    void aStallHoldsUpTheDescriptor() {
        Fixtures.assertTakes(write(Faults.NONE.withStalls(1, 7000), 1), 2550.8 + 7000);
    }

    @Test
    void aFailedCompletionIsReportedAndMovesNothing() {
        Execution execution = write(Faults.NONE.withFailures(1), 1);
        assertThat(execution.problems()).containsExactly("test/flow was aborted: a transfer completed with an error.");
        assertThat(execution.counts().failures()).isOne();
        assertThat(execution.counts().bytesMoved()).isZero();
    }

    @Test
    void theSameSeedGivesTheSameTraceAndAnotherSeedAnother() {
        assertThat(trace(5)).isEqualTo(trace(5)).isNotEqualTo(trace(6));
    }

    @Test
    void aTraceHasATrackForEachCpuAndNicAndKeepsNamesAsText() throws IOException {
        String name = "a\"}],\n</script>\\";
        Trace trace = Executor.run(
                        put(4096),
                        new Schedule(name, Family.ZCOPY, WRITE, 0, false),
                        TEXTBOOK,
                        RunOptions.DEFAULT.withTrace())
                .trace();
        JsonNode events = new ObjectMapper().readTree(trace.toChromeJson()).get("traceEvents");
        assertThat(events.findValues("args").stream().filter(args -> args.has("name")))
                .extracting(args -> args.get("name").asText())
                .containsExactly("rank 0 CPU", "node 0 NIC 0", "node 1 NIC 0");
        JsonNode wire = events.get(4);
        assertThat(wire.get("name").asText()).isEqualTo("write");
        assertThat(wire.get("ts").asDouble()).isEqualTo(0.5);
        assertThat(wire.get("dur").asDouble()).isEqualTo(0.41);
        assertThat(wire.get("args").get("protocol").asText()).isEqualTo(name);
    }

    private static Execution write(Faults faults, long seed) {
        return Executor.run(
                put(8),
                schedule(WRITE),
                TEXTBOOK,
                RunOptions.DEFAULT.withFaults(faults).withSeed(seed));
    }

    private static String trace(long seed) {
        RunOptions options = RunOptions.DEFAULT.withFaults(ROUGH).withSeed(seed).withTrace();
        return Executor.run(
                        put(100_000).withRanks(4, 2),
                        Fixtures.offered("am/chunked", put(100_000), TEXTBOOK),
                        TEXTBOOK,
                        options)
                .trace()
                .toChromeJson();
    }
}
