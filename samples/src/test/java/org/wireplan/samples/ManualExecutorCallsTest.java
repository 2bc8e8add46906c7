package org.wireplan.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.wireplan.executor.Access;
import org.wireplan.executor.Buffer;
import org.wireplan.executor.Cluster;
import org.wireplan.executor.DeadlockException;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.executor.Faults;
import org.wireplan.executor.Rank;
import org.wireplan.executor.Request;
import org.wireplan.executor.RunOptions;
import org.wireplan.executor.Selector;
import org.wireplan.executor.Traffic;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.schedule.Schedule;
import org.wireplan.validate.Tails;

/** The calls that the executor's page names, as a user would write them. */
class ManualExecutorCallsTest {
    private final HardwareProfile machine = Profiles.load("textbook").profile();

    @Test
    void aScheduleRunsAloneInAStreamInAStepAndUnderFaults() {
        Operation op = Operation.of(OperationKind.PUT, 64);
        Plan plan = Planner.on(machine).plan(op);
        Schedule schedule = plan.best().orElseThrow().schedule();
        RunOptions options = RunOptions.DEFAULT.withSeed(7).withFaults(Faults.NONE.withJitter(0.05));
        List<List<Traffic>> phases = List.of(List.of(new Traffic(op, schedule, 0, 1, 3)));

        Execution once = Executor.run(op, schedule, machine);
        Execution stream = Executor.repeat(op, schedule, machine, 10, options.withoutChecks());

        assertThat(once.verified()).isTrue();
        assertThat(stream.counts().bytesMoved()).isEqualTo(640);
        assertThat(Executor.runStep(phases, 2, 1, machine, options).counts().bytesMoved())
                .isEqualTo(192);
        assertThat(Tails.measure(plan, machine, options, 5).chosen().nanos()).hasSize(5);
    }

    @Test
    void aPutIsAwaitedOrTested() {
        Planner planner = Planner.on(machine);
        Function<Operation, Schedule> choose =
                op -> planner.plan(op).best().orElseThrow().schedule();
        try (Cluster cluster = Cluster.of(machine, 2, 1, choose, RunOptions.DEFAULT)) {
            Buffer source = cluster.rank(0).allocate(4096);
            Buffer window = cluster.rank(1).allocate(4096);
            Request put = cluster.rank(0).start(Access.put(source, window));
            put.await();
        }
        try (Cluster cluster = Cluster.of(machine, 2, 1, choose, RunOptions.DEFAULT.withTrace())) {
            Rank rank = cluster.rank(0);
            Request put =
                    rank.start(Access.put(rank.allocate(4096), cluster.rank(1).allocate(4096)));
            List<Request> finished = new ArrayList<>();
            put.whenFinished(finished::add);
            assertThat(finished).isEmpty();
            cluster.advance(10_000);

            assertThat(finished).containsExactly(put);
            assertThat(put.test()).isTrue();
            assertThat(cluster.nowNanos()).isGreaterThanOrEqualTo(10_000);
            assertThat(cluster.counts().bytesMoved()).isEqualTo(4096);
            assertThat(cluster.trace().spans()).isNotEmpty();
        }
    }

    @Test
    void implicitOperationsAreCountedFencedAndGathered() {
        try (Cluster cluster = cluster()) {
            Rank rank = cluster.rank(0);
            Buffer five = rank.allocate(8);
            Buffer ten = rank.allocate(8);
            Buffer old = rank.allocate(8);
            Buffer window = cluster.rank(1).allocate(64);
            Buffer word = window.slice(0, 8);
            five.putLong(0, 5);
            ten.putLong(0, 10);

            rank.startImplicit(Access.memset(window.withLayout(Layout.strided(8, 16), 32), (byte) 0));
            rank.fence();
            rank.startImplicit(Access.accumulate(five, word, Datatype.INT64, AtomicOp.SUM));
            rank.startImplicit(Access.getAccumulate(five, word, old, Datatype.INT64, AtomicOp.SUM));
            assertThat(List.of(rank.pendingPuts(), rank.pendingGets())).containsExactly(2L, 1L);
            rank.awaitPuts();
            rank.awaitGets();
            rank.beginRegion();
            rank.startImplicit(Access.compareAndSwap(five, ten, word, old, Datatype.INT64));
            rank.endRegion().await();
            rank.flush();

            assertThat(List.of(old.getLong(0), word.getLong(0))).containsExactly(10L, 5L);
        }
    }

    @Test
    void sendsAreMatchedAndAWaitWithNoEndIsReported() {
        try (Cluster cluster = cluster()) {
            Rank sender = cluster.rank(0);
            Rank receiver = cluster.rank(1);
            Buffer message = sender.allocate(8);
            Buffer inbox = receiver.allocate(64);
            message.putLong(0, 42);

            assertThat(receiver.receiveMany(inbox, Selector.ANY, 8).cancel()).isTrue();
            Request received = receiver.receive(inbox, new Selector(0, 7, 0));
            receiver.compute(5000);
            sender.send(message, 1, 7, 0);
            received.await();

            assertThat(inbox.getLong(0)).isEqualTo(42);
            assertThatExceptionOfType(DeadlockException.class)
                    .isThrownBy(() -> sender.notifyBarrier().await());
        }
    }

    private Cluster cluster() {
        Planner planner = Planner.on(machine);
        return Cluster.of(
                machine, 2, 1, op -> planner.plan(op).best().orElseThrow().schedule(), RunOptions.DEFAULT);
    }
}
