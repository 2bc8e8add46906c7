package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.wireplan.executor.Fixtures.TEXTBOOK;
import static org.wireplan.executor.Fixtures.WRITE;
import static org.wireplan.executor.Fixtures.assertTakes;
import static org.wireplan.executor.Fixtures.put;
import static org.wireplan.executor.Fixtures.run;
import static org.wireplan.executor.Fixtures.schedule;
import static org.wireplan.executor.Fixtures.textbook;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Profiles;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Striped;

/** Every expected time is added up by hand from the profile. */
class TimingTest {
    private static final Operation FETCH_ADD = Operation.of(OperationKind.FETCH_ATOMIC, 8);

    @Test
    void theWorkedExamplesComeOutExactly() {
        assertTakes(run("inject/write", put(64), TEXTBOOK), 2169.6);
        assertTakes(run("zcopy/write", put(1 << 20), TEXTBOOK), 107_407.6);
        assertTakes(run("zcopy/read", Operation.of(OperationKind.GET, 1 << 20), TEXTBOOK), 107_407.6);
        assertTakes(run("pack/write", put(4096), TEXTBOOK), 3174.4);
        assertTakes(run("zcopy/write", put(4096).withReuse(1), TEXTBOOK), 8369.2);
        assertTakes(run("am/medium", put(4096), TEXTBOOK), 3845.6);
        assertTakes(run("zcopy/atomic", FETCH_ADD, TEXTBOOK), 2301.6);
    }

    @Test
    void eachGoalTakesItsOwnMilestone() {
        assertTakes(run("pack/write", put(4096).withGoal(Goal.LOCAL), TEXTBOOK), 214.8 + 100);
        assertTakes(run("pack/write", put(4096).withGoal(Goal.DELIVERY), TEXTBOOK), 3174.4 - 1000 - 50);
    }

    @Test
    void aWriteCountsItsPacketsAndItsAcknowledgementButOneMessage() {
        assertThat(run("zcopy/write", put(10_000), TEXTBOOK).counts()).isEqualTo(new Counts(10_000, 0, 4, 1, 0, 0, 0));
    }

    @Test
    void onlyTheFirstOfTenUsesRegisters() {
        assertTakes(run("zcopy/write", put(4096).withReuse(10), TEXTBOOK), 2959.6 + 540.96);
    }

    @Test
    void aWriteEmulatedByTheTargetsReadPaysTwoMessages() {
        double signal = 100 + 3.2 + 1000 + 200;
        assertTakes(run("emulation/target-read", put(4096), textbook("nic.write=false")), 2 * signal + 2959.6);
    }

    @Test
    void aCompareAndSwapLoopReadsAndThenSwaps() {
        double atomic = 100 + 1.6 + 1000 + 150 + 0.8 + 1000 + 50;
        Operation max = Operation.of(OperationKind.ATOMIC, 8).withAtomicOp(AtomicOp.MAX);
        assertTakes(run("emulation/cswap-loop", max, TEXTBOOK), 2 * atomic + 2 * 10.4);
    }

    @Test
    void layoutsThatDoNotLineUpAreCutAtTheTargetsBlocks() {
        // Target blocks of 100 B span two, three and two origin blocks of 60 B. The last is posted after 340 ns.
        Operation op = put(300).withOriginLayout(Layout.strided(60, 64)).withTargetLayout(Layout.strided(100, 128));
        Execution execution = run("iov/write", op, TEXTBOOK);
        assertTakes(execution, 340 + 400 + 10 + 2000 + 50);
        assertThat(execution.counts().messages()).isEqualTo(3);
    }

    @Test
    void aFullQueueRefusesAPostUntilACompletionIsPolled() {
        Execution execution = Executor.run(
                put(300), schedule(new Pipeline(Cut.bytes(100), Pipeline.OPEN, WRITE)), textbook("nic.queue_depth=1"));
        assertTakes(execution, 3 * (100 + 400 + 10 + 2000 + 50));
        assertThat(execution.counts().refusals()).isEqualTo(2);
    }

    @Test
    void eachFurtherHopTakesOneMorePacketTime() {
        HardwareProfile machine = textbook("link.hops=3", "link.packet_header=104");
        assertTakes(run("zcopy/write", put(8192), machine), 2550 + (2 + 2) * 420 + 3 * 10.4);
    }

    @Test
    void railsRunSideBySideUpToTheirBus() {
        Striped striped = new Striped(List.of(0.5, 0.5), WRITE);
        assertTakes(Executor.run(put(1 << 20), schedule(striped), textbook("link.rails=2")), 2650 + 52_428.8);
        HardwareProfile narrow = textbook("link.rails=2", "link.bus_bandwidth=16GB/s");
        assertThat(Executor.run(put(1 << 20), schedule(striped), narrow).timeNanos())
                .isCloseTo(2550 + 65_536, withinPercentage(0.1));
    }

    @Test
    void aBusyTargetDelaysAHandlerUnlessAThreadWakesUp() {
        TargetState busy = TargetState.READY.busyFor(100_000);
        double fromTheHandler = 200 + 214.8 + 100 + 3.2 + 1000 + 200;
        assertTakes(run("am/medium", put(4096).withTargetState(busy), TEXTBOOK), 100_000 + fromTheHandler);
        assertTakes(run("am/medium", put(4096).withTargetState(busy.withProgressThread()), TEXTBOOK), 3845.6 + 5000);
        assertTakes(run("pack/write", put(4096).withTargetState(busy), TEXTBOOK), 3174.4);
    }

    @Test
    void aLateReceiveCostsTheWaitAndOneMoreCopy() {
        Operation send = Operation.of(OperationKind.SEND, 4096);
        double inTime = 214.8 + 100 + 400 + 412.8 + 1000 + 200 + 214.8;
        assertTakes(run("pack/eager", send, TEXTBOOK), inTime);
        assertTakes(
                run("pack/eager", send.withTargetState(TargetState.READY.receivingLate(0)), TEXTBOOK), inTime + 214.8);
        assertTakes(run("pack/eager", send.withTargetState(TargetState.READY.receivingLate(9000)), TEXTBOOK), 9214.8);
    }

    @Test
    void aCopyToSelfUsesNoNetwork() {
        Execution execution = run("local/copy", put(2000).withPeer(Peer.SELF), TEXTBOOK);
        assertTakes(execution, 110);
        assertThat(execution.counts().packets()).isZero();
    }

    @Test
    void aCopyEngineIsLaunchedThenBusyThenPolled() {
        HardwareProfile machine = Profiles.load("ib-ndr-h100")
                .with(List.of(
                        "gpu.copy.launch=1us",
                        "gpu.copy.gap=2us",
                        "gpu.copy.latency=3us",
                        "gpu.copy.bandwidth=10GB/s",
                        "nic.poll=50ns"))
                .profile();
        Operation op = put(5000).withPeer(Peer.SELF).withMemory(Memory.HOST, Memory.GPU);
        assertTakes(run("local/copy", op, machine), 1000 + 2000 + 500 + 3000 + 50);
    }

    @Test
    void aStreamRunsAtThePaceOfItsBottleneck() {
        assertStream("inject/write", put(8), TEXTBOOK, 10.4 + 100 + 50);
        assertStream("zcopy/write", put(1 << 20), TEXTBOOK, 104_857.6);
        assertStream("inject/write", put(8), textbook("nic.gap=500ns"), 500);
        assertStream("zcopy/atomic", FETCH_ADD, textbook("nic.atomics.time=700ns"), 700);
    }

    @Test
    void aStreamThatIsBoundByLatencyRunsAtThePaceOfItsQueueOrWindow() {
        assertStream("zcopy/write", put(1000), textbook("nic.queue_depth=5"), (100 + 400 + 100 + 2000 + 50) / 5.0);
        assertStream("pack/write", put(1000), textbook("host.buffers.count=7"), (60 + 100 + 400 + 100 + 2050) / 7.0);
    }

    private static void assertStream(String protocol, Operation op, HardwareProfile machine, double nanos) {
        Execution execution = run(protocol, op.withGoal(Goal.THROUGHPUT), machine);
        assertThat(execution.problems()).isEmpty();
        assertThat(execution.timeNanos()).isCloseTo(nanos, withinPercentage(0.5));
    }
}
