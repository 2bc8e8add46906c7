package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.collective.BarrierAlgorithms.CENTRAL;
import static org.wireplan.collective.BarrierAlgorithms.DISSEMINATION;
import static org.wireplan.executor.Fixtures.TEXTBOOK;
import static org.wireplan.executor.Fixtures.WRITE;
import static org.wireplan.executor.Fixtures.assertTakes;
import static org.wireplan.executor.Fixtures.barrier;
import static org.wireplan.executor.Fixtures.offered;
import static org.wireplan.executor.Fixtures.put;
import static org.wireplan.executor.Fixtures.rounds;
import static org.wireplan.executor.Fixtures.run;
import static org.wireplan.executor.Fixtures.schedule;
import static org.wireplan.executor.Fixtures.textbook;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;

class LoadTest {
    private static final Operation FETCH_ADD = Operation.of(OperationKind.FETCH_ATOMIC, 8);

    @Test
    void inAnIncastTheTargetsNicIsTheQueue() {
        assertTakes(run("zcopy/write", put(40_960).withRanks(8, 1), TEXTBOOK), 2550 + 8 * 4096);
    }

    @Test
    void atomicsOnOneWordQueueInTheTargetsNic() {
        assertTakes(run("zcopy/atomic", FETCH_ADD.withRanks(10, 1), TEXTBOOK), 2301.6 + 9 * 150);
        assertTakes(run("zcopy/atomic", FETCH_ADD.withRanks(10, 1).withGoal(Goal.THROUGHPUT), TEXTBOOK), 1500);
    }

    @Test
    void compareAndSwapLoopsLoseToEachOtherOneWinnerARound() {
        Execution execution = run("emulation/cswap-loop", FETCH_ADD.withRanks(6, 1), TEXTBOOK);
        assertThat(execution.problems()).isEmpty();
        assertThat(execution.counts().retries()).isEqualTo(5 + 4 + 3 + 2 + 1);
    }

    @Test
    void ranksOfANodeShareItsNicAndTheLocksOfItsContexts() {
        assertTakes(run("zcopy/write", put(10).withRanks(4, 4), TEXTBOOK), 2551 + 3 * 20);
        HardwareProfile machine = textbook("nic.contexts.count=2", "nic.contexts.lock=1us");
        assertThat(run("zcopy/write", put(10).withRanks(2, 2), machine).timeNanos())
                .isCloseTo(2551 + 20, within(0.01));
        assertTakes(run("zcopy/write", put(10).withRanks(5, 5), machine), 2551 + 3 * 1000);
    }

    @Test
    void aDisseminationBarrierTakesOneMessageTimeARound() {
        Execution nine = Executor.run(barrier(9), rounds(DISSEMINATION), TEXTBOOK);
        assertTakes(nine, 4 * 1303.2);
        assertThat(nine.counts().messages()).isEqualTo(36);
        assertTakes(Executor.run(barrier(1), rounds(DISSEMINATION), TEXTBOOK), 0);
    }

    @Test
    void aCentralBarrierQueuesAtItsRoot() {
        Execution nine = Executor.run(barrier(9), rounds(CENTRAL), TEXTBOOK);
        assertTakes(nine, 1103.2 + 9 * 200 + 9 * 100 + 1203.2);
        assertThat(nine.counts().messages()).isEqualTo(18);
        assertThat(Executor.run(barrier(1), rounds(CENTRAL), TEXTBOOK).counts().messages())
                .isZero();
    }

    @Test
    void aStepsPhasesFollowEachOtherAndTheirEntriesShareTheHardware() {
        Traffic there = new Traffic(put(40_960), schedule(WRITE), 0, 1, 1);
        Traffic back = new Traffic(put(40_960), schedule(WRITE), 1, 0, 1);
        Traffic further = new Traffic(put(40_960), schedule(WRITE), 0, 2, 3);
        Traffic barrier = new Traffic(barrier(3), rounds(DISSEMINATION), 0, 0, 2);
        WorkloadExecution step = Executor.runStep(
                List.of(List.of(there, back), List.of(there, further), List.of(barrier)),
                3,
                1,
                TEXTBOOK,
                RunOptions.DEFAULT);
        assertThat(step.verified()).isTrue();
        assertThat(step.phases().get(0).timeNanos()).isCloseTo(2550 + 4096, within(0.01));
        assertThat(step.phases().get(1).entryNanos().get(0)).isCloseTo(2550 + 4096, within(0.01));
        assertThat(step.phases().get(1).entryNanos().get(1)).isCloseTo(2550 + 4 * 4096, within(0.01));
        assertThat(step.timeNanos()).isCloseTo(2 * 2550 + 5 * 4096 + 4 * 1303.2, within(0.01));
        assertThat(step.counts().bytesMoved()).isEqualTo(6 * 40_960);
    }

    @Test
    void anEntryRegistersItsBufferOnceForAllItsRepeats() {
        Operation op = put(4096).withReuse(1);
        Traffic entry = new Traffic(op, offered("zcopy/write", op, TEXTBOOK), 0, 1, 2);
        WorkloadExecution step = Executor.runStep(List.of(List.of(entry)), 2, 1, TEXTBOOK, RunOptions.DEFAULT);
        assertThat(step.problems()).isEmpty();
        assertThat(step.timeNanos()).isCloseTo(8369.2 + 2959.6, within(0.01));
    }

    @Test
    void anEntryCannotNameARankThatDoesNotExist() {
        List<List<Traffic>> phases = List.of(List.of(new Traffic(put(8), schedule(WRITE), 0, 2, 1)));
        assertThatThrownBy(() -> Executor.runStep(phases, 2, 1, TEXTBOOK, RunOptions.DEFAULT))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("needs rank 2");
    }
}
