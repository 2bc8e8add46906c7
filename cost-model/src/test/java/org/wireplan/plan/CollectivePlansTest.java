package org.wireplan.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

/**
 * On the textbook machine a message of 64 B takes 1,336 ns: a copy of 13.2 and a post of 100 at its sender, 9.6 on the
 * wire and 1,000 of latency, then a handler of 200 and another copy. A sum takes as long as a copy.
 */
class CollectivePlansTest {
    private static final Planner PLANNER = Planner.on(Profiles.load("textbook").profile());

    private static double nanos(OperationKind kind, int ranks, String algorithm) {
        return PLANNER.withAlgorithm(algorithm)
                .plan(Operation.of(kind, 64).withRanks(ranks, 1))
                .best()
                .orElseThrow()
                .timeNanos();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 100_000})
    void aPipelineTakesAMessageForEachLink(int ranks) {
        assertThat(nanos(OperationKind.BCAST, ranks, "pipeline"))
                .isCloseTo((ranks - 1) * 1336.0, withinPercentage(1e-4));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 20})
    void recursiveDoublingTakesAMessageAndASumForEachDoubling(int rounds) {
        assertThat(nanos(OperationKind.ALLREDUCE, 1 << rounds, "recursive_doubling"))
                .isCloseTo(13.2 + rounds * (1336 + 13.2), within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 100_000})
    void aLinearBroadcastQueuesAtTheRootsCpu(int ranks) {
        assertThat(nanos(OperationKind.BCAST, ranks, "basic_linear"))
                .isCloseTo((ranks - 2) * 113.2 + 1336, withinPercentage(1e-4));
    }

    @Test
    void aLinearGatherQueuesAtTheRootsHandler() {
        assertThat(nanos(OperationKind.GATHER, 5, "basic_linear")).isCloseTo(1336 + 3 * 213.2, within(1e-6));
    }

    @Test
    void ranksInSharedMemoryDoNotQueueForOneLink() {
        Planner shm = Planner.on(Profiles.load("shm").profile()).withAlgorithm("pairwise");
        Operation op = Operation.of(OperationKind.ALLTOALL, 1 << 20);

        assertThat(shm.plan(op.withRanks(4, 4)).best().orElseThrow().timeNanos())
                .isLessThan(4
                        * Planner.on(shm.machine())
                                .plan(Operation.of(OperationKind.SEND, 1 << 20))
                                .best()
                                .orElseThrow()
                                .timeNanos());
    }

    @Test
    void theChosenSegmentBeatsItsNeighboursAndNone() {
        Operation op = Operation.of(OperationKind.BCAST, 1 << 20).withRanks(8, 1);
        Planner pipeline = PLANNER.withAlgorithm("pipeline");
        Candidate chosen = pipeline.plan(op).best().orElseThrow();
        long segment = chosen.schedule().fragmentBytes();

        assertThat(List.of(0L, segment / 2, 2 * segment))
                .allSatisfy(other -> assertThat(pipeline.withSegment(other)
                                .plan(op)
                                .best()
                                .orElseThrow()
                                .timeNanos())
                        .isGreaterThan(chosen.timeNanos()));
    }
}
