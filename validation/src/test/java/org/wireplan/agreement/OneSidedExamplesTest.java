package org.wireplan.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.profile.OperationKind.ACCUMULATE;
import static org.wireplan.profile.OperationKind.ATOMIC;
import static org.wireplan.profile.OperationKind.GET;
import static org.wireplan.profile.OperationKind.PUT;
import static org.wireplan.profile.OperationKind.PUT_SIGNAL;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.wireplan.cost.CostModel;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.operation.AccessOrder;
import org.wireplan.operation.End;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.operation.TargetState;
import org.wireplan.plan.BatchTable;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Rejection;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Profiles;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Schedule;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** By hand on the textbook machine. Each time is held against both the cost model and the executor. */
class OneSidedExamplesTest {
    /** Post, the request's latency, the fetch, the data's wire and latency, and the poll. */
    private static final double READ_8 = 100 + 1000 + 400 + 0.8 + 1000 + 50;

    /** A handler, its post of an empty reply, that reply's way, and the origin's handler. */
    private static final double ACK = 200 + 100 + 3.2 + 1000 + 200;

    private static final double INJECT_64 = 13.2 + 100 + 6.4 + 1000 + 1000 + 50;
    private static final double SHORT_64 = 13.2 + 100 + 9.6 + 1000 + 13.2 + ACK;

    @Test
    void theFastestPassiveProtocolStandsBesideOneThatNeedsTheTarget() {
        Planner planner = textbook("nic.fetch=600ns");
        Operation get = Operation.of(GET, 8);
        double reply = 200 + 10.4 + 100 + 4 + 1000 + 200 + 10.4;

        assertBest(planner, get, "am/short", 100 + 3.2 + 1000 + reply);
        assertThat(planner.plan(get).best().orElseThrow().needsTarget()).isTrue();
        assertThat(planner.plan(get).fastestPassive().orElseThrow().protocol()).isEqualTo("zcopy/read");
        assertBest(planner, get.withProgress(ProgressMode.NONE), "zcopy/read", READ_8 + 200);
        assertThat(planner.plan(get.withProgress(ProgressMode.NONE)).candidates())
                .extracting(Candidate::protocol)
                .containsExactly("zcopy/read", "pack/read");
        assertBest(
                planner.forcing("am/short"),
                get.withTargetState(TargetState.READY.busyFor(1e5)),
                "am/short",
                1e5 + reply);
    }

    @Test
    void aWindowThatTheTargetMustRegisterIsNotPassive() {
        Operation put = Operation.of(PUT, 4096).withProgress(ProgressMode.NONE);

        assertThat(textbook()
                        .plan(put.withTarget(End.PLAIN.with(RegistrationState.UNREGISTERED)))
                        .best())
                .isEmpty();
        assertThat(textbook().with(Library.GASNET.policy()).plan(put).rule())
                .hasValue("it needs the target's CPU, and progress is none");
    }

    @Test
    void aRobustTableKeepsClearOfABusyTarget() {
        Planner planner = textbook("nic.fetch=600ns", "nic.post=10ns", "am.handler=10ns", "nic.registration.fixed=0");
        Operation get = Operation.of(GET, 0);

        assertThat(Tables.overSize(planner, get, 0.01).at(8).needsTarget()).isTrue();
        assertThat(Tables.robust(planner, get, 0.01).at(8).needsTarget()).isFalse();
    }

    @Test
    void anOrderThatTheCallerDoesNotNeedDoesNotRuleOutTheNic() {
        Planner planner = textbook("nic.ordering.raw=0", "nic.ordering.war=0");
        Operation add = Operation.of(ACCUMULATE, 8);
        double inNic = 100 + 0.8 + 1000 + 150 + 1000 + 50;

        assertBest(planner, add, "am/short", 10.4 + 100 + 4 + 1000 + 10.4 + ACK);
        assertThat(planner.plan(add).rejected())
                .filteredOn(each -> each.protocol().equals("zcopy/atomic"))
                .singleElement()
                .extracting(Rejection::reason)
                .isEqualTo("8 B is over nic.ordering.raw (0 B), which --ordering rar,waw would lift");
        assertBest(planner, add.withOrdering(AccessOrder.parseList("rar,waw")), "zcopy/atomic", inNic);
        assertBest(planner, add.withOrdering(Set.of()), "zcopy/atomic", inNic);
        assertBest(planner, Operation.of(ATOMIC, 8), "zcopy/atomic", inNic);
        assertThat(planner.plan(Operation.of(ATOMIC, 8).withOrdering(Set.of(AccessOrder.WAR)))
                        .candidate("zcopy/atomic"))
                .isEmpty();
    }

    @Test
    void localCompletionWaitsForTheCallToReturn() {
        Operation put = Operation.of(PUT, 8).withGoal(Goal.LOCAL);

        assertBest(textbook(), put, "inject/write", 10.4 + 100);
        assertThat(Tables.overSize(textbook(), put, Tables.DEFAULT_TOLERANCE)
                        .ranges()
                        .get(0))
                .extracting(Table.Range::protocol, Table.Range::toBytes)
                .containsExactly("inject/write", 128L);
        assertBest(textbook("nic.write=false"), put, "am/short", 10.4 + 100);
        assertBest(textbook("nic.driven_by=cpu"), put, "inject/write", 10.4 + 100 + 0.8);
        assertBest(textbook().with(Library.MPICH.policy()), put, "inject_write", 10.4 + 100);
        assertBest(
                textbook(),
                Operation.of(PUT_SIGNAL, 8).withGoal(Goal.LOCAL).withProgress(ProgressMode.NONE),
                "inject/write-signal",
                10.4 + 100 + 100);
    }

    @Test
    void aFenceIsFreeWhereTheNicOrdersWritesOfThatSize() {
        Operation put = Operation.of(PUT_SIGNAL, 64);
        double flag = 100 + 0.8 + 1000 + 1000 + 50;

        assertBest(textbook("nic.ordering.waw=64"), put, "inject/write-signal", 13.2 + 100 + flag);
        assertBest(textbook("nic.ordering.waw=63").forcing("inject"), put, "inject/write-signal", INJECT_64 + flag);
        assertBest(textbook("nic.ordering.waw=63"), put, "am/short-signal", SHORT_64);
        assertBest(
                textbook("nic.ordering.waw=63", "nic.write_immediate=true"), put, "inject/write-immediate", INJECT_64);
        assertBest(
                textbook().forcing("inject"),
                put.withGoal(Goal.DELIVERY),
                "inject/write-signal",
                13.2 + 100 + 100 + 0.8 + 1000);
    }

    @Test
    void aBatchIsAggregatedFromTheCountAtWhichThatPays() {
        Operation put = Operation.of(PUT, 8);

        assertBest(textbook(), put.withBatch(10), "inject/write", 10 * 110.4 + 0.8 + 1000 + 1000 + 50);
        // Both ends copy 11 blocks, and the message holds 32 B of header, 11 values and 11 addresses.
        assertBest(textbook(), put.withBatch(11), "am/batch", 11 * 10.4 + 100 + 400 + 20.8 + 1000 + 11 * 10.4 + ACK);
        assertBest(
                textbook().forcing("am/batch"),
                Operation.of(GET, 8).withBatch(4),
                "am/batch",
                100 + 400 + 6.4 + 1000 + 200 + 4 * 10.4 + 100 + 400 + 6.4 + 1000 + 200 + 4 * 10.4);
        assertBest(
                textbook().with(Library.MPICH.policy()),
                put.withBatch(11),
                "inject_write",
                11 * 110.4 + 0.8 + 1000 + 1000 + 50);

        BatchTable table = BatchTable.of(textbook(), put, BatchTable.DEFAULT_MOST, 0);
        assertThat(table.paysFrom()).hasValue(11);
        // The most that am.medium_limit holds, at 16 B each.
        assertThat(table.bestCount()).hasValue(8192 / 16);
        assertThat(BatchTable.of(textbook(), put.withProgress(ProgressMode.NONE), 100, 0)
                        .paysFrom())
                .isEmpty();
    }

    @Test
    void theTargetReadsALargeAccumulateAndThenReducesIt() {
        double request = 100 + 3.2 + 1000;
        double read = 100 + 1000 + 400 + 6553.6 + 1000 + 50;

        assertBest(
                textbook().forcing("emulation/target-reduce").withFragment(65_536),
                Operation.of(ACCUMULATE, 65_536),
                "emulation/target-reduce",
                request + read + 10 + 3276.8 + ACK);
    }

    @Test
    void aTableKeepsToOneDomainAtEverySize() {
        Operation add = Operation.of(ACCUMULATE, 0);

        assertThat(textbook().best(add.withSize(8)).orElseThrow().protocol()).isEqualTo("zcopy/atomic");
        for (Table table : List.of(
                Tables.overSize(textbook(), add, 0),
                Tables.robust(textbook(), add, 0),
                Tables.overBlock(textbook(), add.withSize(64), 0))) {
            assertThat(table.ranges()).allMatch(Table.Range::needsTarget);
        }
        assertThat(Tables.overSize(textbook(), add.withProgress(ProgressMode.NONE), 0)
                        .ranges())
                .extracting(Table.Range::protocol)
                .containsExactly("zcopy/atomic", "emulation/split-atomics");
        assertThat(Tables.overSize(textbook("nic.atomics.coherent=true"), add, 0)
                        .ranges())
                .extracting(Table.Range::protocol)
                .startsWith("zcopy/atomic")
                .contains("am/chunked");
    }

    @Test
    void aMessageCannotOvertakeTheWriteBeforeItWithinAFragment() {
        Step write = Step.write(Place.user(Role.ORIGIN), Place.user(Role.TARGET))
                .at(Until.ARRIVED, Milestone.DELIVERED)
                .at(Until.COMPLETED, Milestone.SOURCE_FREE);
        Flow body = write.thenAtOnce(Step.signal(Role.ORIGIN, 32))
                .then(Step.signal(Role.TARGET, 32).reaching(Milestone.COMPLETE));
        Schedule schedule =
                new Schedule("test/announced", Family.ZCOPY, new Pipeline(Cut.bytes(10_000), 1, body), 0, false);
        Operation put = Operation.of(PUT, 30_000);
        double each = 100 + 400 + 1000 + 3.2 + 1000 + ACK;

        assertThat(List.of(
                        CostModel.price(put, schedule, textbook().machine()).timeNanos(),
                        Executor.run(put, schedule, textbook().machine()).timeNanos()))
                .allSatisfy(nanos -> assertThat(nanos).isCloseTo(3 * each, within(0.01)));
    }

    private static void assertBest(Planner planner, Operation op, String protocol, double nanos) {
        Candidate best = planner.plan(op).best().orElseThrow();
        Execution run = Executor.run(op, best.schedule(), planner.machine());
        assertThat(best.protocol()).isEqualTo(protocol);
        assertThat(run.problems()).isEmpty();
        assertThat(best.timeNanos()).as("predicted").isCloseTo(nanos, within(0.01));
        assertThat(run.timeNanos()).as("executed").isCloseTo(nanos, within(0.01));
    }

    private static Planner textbook(String... changes) {
        return Planner.on(Profiles.load("textbook").with(List.of(changes)).profile());
    }
}
