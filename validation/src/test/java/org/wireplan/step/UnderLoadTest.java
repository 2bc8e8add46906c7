package org.wireplan.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.cost.AtomicPaths;
import org.wireplan.executor.Access;
import org.wireplan.executor.Buffer;
import org.wireplan.executor.Cluster;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.executor.Rank;
import org.wireplan.executor.RunOptions;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.policy.Library;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.workload.Workload;
import org.wireplan.workload.Workloads;

/** The model against the executor, with many ranks. */
class UnderLoadTest {
    private static final int[][] CROWDS = {{3, 1}, {24, 1}, {16, 8}};

    @ParameterizedTest
    @ValueSource(strings = {"ib-edr", "slingshot-11", "omni-path", "efa", "bgq"})
    void incastAndAtomicsOnOneWordAreWithinTenPercent(String profile) {
        for (int[] crowd : CROWDS) {
            for (Operation op : List.of(
                    Operation.of(OperationKind.FETCH_ATOMIC, 8),
                    Operation.of(OperationKind.PUT, 8),
                    Operation.of(OperationKind.PUT, 6000),
                    Operation.of(OperationKind.PUT, 100_000))) {
                assertEveryCandidateAgrees(op.withRanks(crowd[0], crowd[1]), machine(profile));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"delivery", "local", "throughput"})
    void soAreTheOtherGoals(String goal) {
        for (OperationKind kind : List.of(OperationKind.FETCH_ATOMIC, OperationKind.PUT)) {
            Operation op = Operation.of(kind, 8).withRanks(6, 2).withGoal(Goal.parse(goal));
            assertEveryCandidateAgrees(op, machine("ib-edr", "nic.queue_depth=16"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ib-edr", "slingshot-11", "omni-path", "efa", "bgq", "tcp-10g"})
    void barriersAreWithinTenPercent(String profile) {
        for (int[] crowd : new int[][] {{2, 1}, {9, 1}, {300, 1}, {64, 16}}) {
            assertEveryCandidateAgrees(
                    Operation.of(OperationKind.BARRIER, 0).withRanks(crowd[0], crowd[1]), machine(profile));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 13, 16, 62})
    void aBarrierWhoseLastRankMustWakeIsWithinTenPercent(int ranks) {
        Operation barrier = Operation.of(OperationKind.BARRIER, 0).withRanks(ranks, 1);
        assertEveryCandidateAgrees(barrier.withTargetState(TargetState.READY.withProgressThread()), machine("ib-hdr"));
    }

    @ParameterizedTest
    @CsvSource({"put, 8", "fetch-atomic, 8", "barrier, 0"})
    void sharedContextsAreWithinTenPercent(String kind, long size) {
        assertEveryCandidateAgrees(
                Operation.of(OperationKind.parse(kind), size).withRanks(16, 8),
                machine("omni-path", "nic.contexts.count=2"));
    }

    @ParameterizedTest
    @CsvSource({
        "halo-3d.yaml, ib-edr",
        "halo-3d.yaml, bgq",
        "hash-table.yaml, ib-hdr",
        "hash-table.yaml, efa",
        "gpu-gradients.yaml, ib-ndr-h100",
        "gpu-gradients.yaml, slingshot-11",
        "sizes.csv, omni-path"
    })
    void theSampleWorkloadsAreWithinFifteenPercent(String file, String profile) {
        Path path = Path.of(System.getProperty("wireplan.root"), "samples", "workloads", file);
        HardwareProfile machine = machine(profile);
        StepPlan plan = StepPlan.of(Planner.on(machine), Workloads.read(path));
        StepRun run = StepRun.of(plan, machine, RunOptions.DEFAULT);
        assertThat(run.execution().problems()).isEmpty();
        assertThat(plan.timeNanos()).isCloseTo(run.timeNanos(), withinPercentage(15));
    }

    @Test
    void aStepUnderALibraryWithNoBarrierTakesThePlannersAndSaysSo() {
        Workload barrier =
                Workloads.read(new TextFile("step.yaml", "ranks: 4\nphases: [{operations: [{op: barrier}]}]\n"));
        Planner planner = Planner.on(machine("textbook"));
        StepPlan underUcx = StepPlan.of(planner.with(Library.UCX.policy()), barrier);

        assertThat(underUcx.timeNanos()).isEqualTo(StepPlan.of(planner, barrier).timeNanos());
        assertThat(underUcx.notes()).singleElement().asString().contains("ucx policy has no barrier");
        assertThat(StepPlan.of(planner.with(Library.GASNET.policy()), barrier).notes())
                .isEmpty();
    }

    /** The textbook NIC adds but does not multiply, so a product goes to a handler. */
    @ParameterizedTest
    @CsvSource({"sum, prod, 1", "sum, prod, 20", "prod, sum, 1", "prod, sum, 20"})
    void anAtomicThatChangesPathWaitsForTheOtherToDrain(String first, String second, int count) {
        HardwareProfile machine = machine("textbook");
        Planner planner = Planner.on(machine);
        Operation earlier = Operation.of(OperationKind.ACCUMULATE, 8).withAtomicOp(AtomicOp.parse(first));
        Candidate before = planner.plan(earlier).best().orElseThrow();
        Candidate after = planner.plan(earlier.withAtomicOp(AtomicOp.parse(second)))
                .best()
                .orElseThrow();
        double wait = AtomicPaths.switchNanos(earlier, before.schedule(), count, after.schedule(), machine);
        assertThat(AtomicPaths.switchNanos(earlier, before.schedule(), count, before.schedule(), machine))
                .isZero();

        try (Cluster cluster = Cluster.of(
                machine, 2, 1, op -> planner.plan(op).best().orElseThrow().schedule(), RunOptions.DEFAULT)) {
            Rank origin = cluster.rank(0);
            Buffer word = origin.allocate(8);
            Buffer window = cluster.rank(1).allocate(8);
            for (int i = 0; i <= count; i++) {
                AtomicOp op = AtomicOp.parse(i < count ? first : second);
                origin.startImplicit(Access.accumulate(word, window, Datatype.INT64, op));
            }
            origin.flush();
            assertThat(wait + after.timeNanos()).isCloseTo(cluster.nowNanos(), withinPercentage(10));
        }
    }

    private static void assertEveryCandidateAgrees(Operation op, HardwareProfile machine) {
        List<Candidate> candidates = Planner.on(machine).plan(op).candidates();
        assertThat(candidates).isNotEmpty();
        for (Candidate candidate : candidates) {
            Execution run = Executor.run(op, candidate.schedule(), machine);
            assertThat(run.problems()).isEmpty();
            assertThat(candidate.timeNanos())
                    .as("%s for %s", candidate.protocol(), op)
                    .isCloseTo(run.timeNanos(), withinPercentage(10));
        }
    }

    private static HardwareProfile machine(String name, String... settings) {
        return Profiles.load(name).with(List.of(settings)).profile();
    }
}
