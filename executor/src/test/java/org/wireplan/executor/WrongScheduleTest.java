package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wireplan.executor.Fixtures.INBOX;
import static org.wireplan.executor.Fixtures.OUTBOX;
import static org.wireplan.executor.Fixtures.SOURCE;
import static org.wireplan.executor.Fixtures.TEXTBOOK;
import static org.wireplan.executor.Fixtures.WINDOW;
import static org.wireplan.executor.Fixtures.WRITE;
import static org.wireplan.executor.Fixtures.offered;
import static org.wireplan.executor.Fixtures.put;
import static org.wireplan.executor.Fixtures.schedule;
import static org.wireplan.executor.Fixtures.textbook;
import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.schedule.Milestone.COMPLETE;
import static org.wireplan.schedule.Milestone.DELIVERED;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.End;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Retry;
import org.wireplan.schedule.Schedule;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Until;

class WrongScheduleTest {
    private static final Flow MEDIUM = Step.copy(SOURCE, OUTBOX)
            .reaching(SOURCE_FREE)
            .then(Step.message(OUTBOX, INBOX, 32))
            .then(Step.copy(INBOX, WINDOW).reaching(DELIVERED))
            .then(Step.signal(TARGET, 32).reaching(COMPLETE));
    private static final Flow ATOMIC =
            new Step(ORIGIN, new Action.Atomic(SOURCE, null, null, true)).reaching(Milestone.values());

    @Test
    void aDroppedCopyIsFoundEvenAfterACorrectRunOnTheSameThread() {
        Flow write = Step.write(OUTBOX, WINDOW).reaching(Milestone.values());
        assertThat(Executor.run(put(100), schedule(Step.copy(SOURCE, OUTBOX).then(write)), TEXTBOOK)
                        .verified())
                .isTrue();
        assertFails(
                put(100), write, "offset 0 of the target's user buffer, came from a buffer that nothing had filled");
    }

    @Test
    void aMissingPartIsFoundAtItsOffset() {
        assertFails(put(1000), new Part(0, 999, WRITE), "offset 999 of the target's user buffer, was never written");
    }

    @Test
    void aSourceThatIsFreedTooEarlyIsOverwritten() {
        Flow early = Step.write(SOURCE, WINDOW).at(Until.POSTED, SOURCE_FREE).reaching(DELIVERED, COMPLETE);
        assertFails(put(8), early, textbook("nic.fetch=0ns"), "after it was marked free");
    }

    @Test
    void aMilestoneThatIsClaimedBeforeTheBytesAreThereFails() {
        Step write = Step.write(SOURCE, WINDOW);
        assertFails(put(8), write.at(Until.POSTED, DELIVERED).reaching(SOURCE_FREE, COMPLETE), "marked as delivered");
        assertFails(put(8), write.at(Until.POSTED, COMPLETE).reaching(SOURCE_FREE, DELIVERED), "marked as complete");
    }

    @Test
    void aFetchThatBringsNothingBackFails() {
        assertFails(Operation.of(OperationKind.FETCH_ATOMIC, 8), ATOMIC, "origin's user result buffer");
    }

    @Test
    void aReadModifyWriteThatIsNotAtomicLosesUpdatesOfOtherRanks() {
        Flow racy = Step.read(WINDOW, OUTBOX)
                .then(new Step(ORIGIN, new Action.Reduce(SOURCE, OUTBOX, null, null, Mover.CPU)))
                .then(Step.write(OUTBOX, WINDOW).reaching(Milestone.values()));
        Operation add = Operation.of(OperationKind.ATOMIC, 8);
        assertThat(Executor.run(add, schedule(racy), TEXTBOOK).verified()).isTrue();
        assertFails(add.withRanks(2, 1), racy, "Wrong bytes");
    }

    @Test
    void aLoopThatNeverLearnsTheValueIsStopped() {
        Step swap = new Step(ORIGIN, new Action.Atomic(SOURCE, OUTBOX, null, true));
        assertFails(
                Operation.of(OperationKind.ATOMIC, 8), new Retry(swap.reaching(Milestone.values())), "again and again");
    }

    @Test
    void theNicKeepsToItsLimits() {
        assertFails(put(129), offered("inject/write", put(8), TEXTBOOK).flow(), "nic.inject_limit");
        assertFails(put(2048), WRITE, textbook("nic.max_message=1KiB"), "nic.max_message");
        assertFails(put(1000), MEDIUM, textbook("nic.max_message=1KiB"), "nic.max_message");
        assertFails(put(8), WRITE, textbook("nic.write=false"), "nic.write");
        assertFails(put(72).withOriginLayout(Layout.strided(8, 16)), WRITE, "nic.iov.origin");
        assertFails(put(16).withTargetLayout(Layout.strided(8, 16)), WRITE, "nic.iov.target");
        assertFails(put(8), new Striped(List.of(0.5, 0.5), WRITE), "link.rails");
        assertFails(Operation.of(OperationKind.ACCUMULATE, 16), ATOMIC, "nic.atomics.max_count");
        assertFails(Operation.of(OperationKind.ATOMIC, 8).withAtomicOp(AtomicOp.MIN), ATOMIC, "no min on int64");
    }

    @Test
    void memoryMustBeInReach() {
        assertFails(put(8).withReuse(1), WRITE, "is not registered");
        assertFails(
                put(8).withTarget(End.PLAIN.with(RegistrationState.OUTSIDE)), WRITE, "outside the registered segment");
        assertFails(put(8).withMemory(Memory.GPU, Memory.HOST), WRITE, "gpu.direct");
        assertFails(put(8).withMemory(Memory.GPU, Memory.HOST), MEDIUM, "the CPU cannot touch");
        assertFails(put(8), Step.copy(SOURCE, WINDOW).reaching(Milestone.values()), "needs memory of the origin");
    }

    @Test
    void messagesKeepToTheProfilesLimitsUnlessTheyBringTheirOwn() {
        assertFails(put(8193), MEDIUM, "am.medium_limit");
        assertFails(put(65_537), MEDIUM, "host.buffers.size");
        assertFails(
                put((1 << 20) + 1),
                Step.message(SOURCE, WINDOW, 32).then(Step.signal(TARGET, 32).reaching(Milestone.values())),
                "am.long_limit");
        Schedule own = new Schedule("library", Family.AM, MEDIUM, 0, true);
        assertThat(Executor.run(put(65_537), own, TEXTBOOK).verified()).isTrue();
    }

    @Test
    void aTargetCannotUnpackALayoutThatItWasNotTold() {
        assertFails(put(64).withTargetLayout(Layout.strided(8, 16)), MEDIUM, "description");
    }

    @Test
    void aLateReceiveHasNoBufferBeforeItsMatchAndLittleRoomToWait() {
        Operation late = Operation.of(OperationKind.SEND, 4096).withTargetState(TargetState.READY.receivingLate(0));
        assertFails(late, MEDIUM, "the receive is late");
        assertFails(
                late,
                offered("pack/eager", late, TEXTBOOK).flow(),
                textbook("am.unexpected_limit=1KiB"),
                "am.unexpected_limit");
    }

    @Test
    void aRunThatCannotFitIsRefusedWithItsSize() {
        assertThatThrownBy(() -> Executor.run(put(1L << 40), schedule(WRITE), TEXTBOOK))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("needs 2", "TiB of off-heap memory");
    }

    private static void assertFails(Operation op, Flow flow, String reason) {
        assertFails(op, flow, TEXTBOOK, reason);
    }

    private static void assertFails(Operation op, Flow flow, HardwareProfile machine, String reason) {
        Execution execution = Executor.run(op, schedule(flow), machine);
        assertThat(execution.verified()).isFalse();
        assertThat(execution.problems().get(0)).contains(reason);
    }
}
