package org.wireplan.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.executor.RunOptions;
import org.wireplan.input.TextFile;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.policy.Library;
import org.wireplan.profile.Profiles;
import org.wireplan.workload.Workload;
import org.wireplan.workload.Workloads;

/** By hand on the textbook machine. Each step is held against both the cost model and the executor. */
class GuaranteesInAStepTest {
    private static final double FETCH_BY_NIC = 100 + 0.8 + 1000 + 150 + 0.8 + 1000 + 50;
    private static final double FETCH_BY_CPU = 10.4 + 100 + 4 + 1000 + 200 + 10.8 + 100 + 4 + 1000 + 200 + 10.4;
    private static final double AFTER_ARRIVAL_64 = 200 + 13.2 + 100 + 3.2 + 1000 + 200;
    private static final double ADD_64_BY_CPU = 13.2 + 100 + 9.6 + 1000 + AFTER_ARRIVAL_64;

    @Test
    void aWindowTakesTheDomainThatIsFasterForItsWholeMix() {
        StepPlan large =
                assertStep(textbook(), inTurn("", "size: 64"), FETCH_BY_CPU + ADD_64_BY_CPU, "am/short", "am/short");
        // The NIC takes the two elements one after the other.
        StepPlan small = assertStep(
                textbook(),
                inTurn("", "size: 16"),
                FETCH_BY_NIC + 100 + 0.8 + 1000 + 2 * 150 + 1000 + 50,
                "zcopy/atomic",
                "emulation/split-atomics");

        assertThat(large.windows())
                .singleElement()
                .extracting(each -> each.window().domain())
                .isEqualTo(AtomicDomain.CPU);
        assertThat(small.windows())
                .singleElement()
                .extracting(each -> each.window().domain())
                .isEqualTo(AtomicDomain.NIC);
    }

    @Test
    void otherWindowsOtherTargetsAndACoherentNicLeaveEachEntryFree() {
        double free = FETCH_BY_NIC + ADD_64_BY_CPU;

        assertStep(textbook(), inTurn(", window: counter", "size: 64"), free, "zcopy/atomic", "am/short");
        assertStep(textbook(), inTurn(", to: 2", "size: 64"), free, "zcopy/atomic", "am/short");
        assertStep(textbook("nic.atomics.coherent=true"), inTurn("", "size: 64"), free, "zcopy/atomic", "am/short");
    }

    @Test
    void entriesThatAThirdLinksShareADomain() {
        StepPlan step = StepPlan.of(
                textbook(),
                read(
                        "{ranks: 3, phases: [{operations: [{op: fetch-atomic, to: 1}, {op: accumulate, size: 4096, to: 2}, {op: atomic, to: [1, 2]}]}]}"));

        assertThat(step.windows())
                .singleElement()
                .extracting(StepPlan.WindowPlan::entries)
                .isEqualTo(List.of("fetch-atomic", "accumulate 4 KiB", "atomic"));
    }

    @Test
    void aRanksOwnAtomicsLoopThroughTheNicThatAppliesTheOthers() {
        Workload own = read(
                "phases: [{operations: [{op: fetch-atomic, from: 0, to: 1, progress: none}]}, {operations: [{op: fetch-atomic, from: 1, to: 1}]}]");

        assertStep(textbook(), own, 2 * FETCH_BY_NIC, "zcopy/atomic", "zcopy/atomic");
    }

    @Test
    void aWindowThatNeitherDomainCanServeIsImpossible() {
        StepPlan step = StepPlan.of(textbook(), inTurn(", progress: none", "size: 8, datatype: int16"));

        assertThat(step.isPossible()).isFalse();
        assertThat(step.notes()).singleElement().asString().startsWith("Neither the NIC nor a CPU");
    }

    @Test
    void aLibraryThatSwitchesDomainsPaysForItsWait() {
        Planner mpich = textbook().with(Library.MPICH.policy().with("accumulate_ops", "same_op"));
        String both = "phases: [{operations: [{op: fetch-atomic%s}, {op: accumulate, size: 64}]}]";
        // Its 96 B header keeps the message from being inline, and the target copies the operands before it adds them.
        double byMessage = 13.2 + 100 + 400 + 16 + 1000 + 13.2 + AFTER_ARRIVAL_64;

        StepPlan step =
                assertStep(mpich, read(both.formatted("")), FETCH_BY_NIC + byMessage, "native_atomic", "am_eager");

        assertThat(step.notes()).anyMatch(note -> note.contains("waits for the entries before it"));
        assertThat(StepPlan.of(mpich, read(both.formatted(", window: counter"))).timeNanos())
                .isCloseTo(100 + byMessage, within(0.01));
    }

    @Test
    void aBusyTargetHoldsUpOnlyWhatNeedsIt() {
        String add = "{target_busy: 100us, operations: [{op: accumulate, size: 64, datatype: double%s}]}";
        Planner slowFetch = textbook("nic.fetch=600ns", "host.progress_thread.wakeup=500ns");

        assertStep(
                slowFetch.forcing("am"),
                read("phases: [" + add.formatted("") + "]"),
                100_000 + AFTER_ARRIVAL_64,
                "am/short");
        assertStep(
                slowFetch,
                read("phases: [" + add.formatted(", progress: thread") + "]"),
                ADD_64_BY_CPU + 500,
                "am/short");
        assertStep(
                slowFetch,
                read("phases: [{operations: [{op: get, size: 8, target_busy: 100us, both_ways: true}]}]"),
                100 + 1000 + 600 + 0.8 + 1000 + 50,
                "zcopy/read");
    }

    @Test
    void signalsAndBatchesAreEntriesLikeAnyOther() {
        Workload workload = read(
                "phases: [{operations: [{op: put, size: 8, batch: 10}]}, {operations: [{op: put-signal, size: 64}]}]");

        assertStep(
                textbook(),
                workload,
                10 * 110.4 + 0.8 + 2050 + 113.2 + 100.8 + 2050,
                "inject/write",
                "inject/write-signal");
    }

    private static Workload inTurn(String ofFetch, String ofAccumulate) {
        return read("{ranks: 3, phases: [{operations: [{op: fetch-atomic%s}]}, {operations: [{op: accumulate, %s}]}]}"
                .formatted(ofFetch, ofAccumulate));
    }

    private static StepPlan assertStep(Planner planner, Workload workload, double nanos, String... protocols) {
        StepPlan step = StepPlan.of(planner, workload);
        StepRun run = StepRun.of(step, planner.machine(), RunOptions.DEFAULT);
        assertThat(step.shares())
                .extracting(share -> share.carried().schedule().protocol())
                .containsExactly(protocols);
        assertThat(run.execution().problems()).isEmpty();
        assertThat(step.timeNanos()).as("predicted").isCloseTo(nanos, within(0.01));
        assertThat(run.timeNanos()).as("executed").isCloseTo(nanos, within(0.01));
        return step;
    }

    private static Workload read(String yaml) {
        return Workloads.read(new TextFile("step.yaml", yaml));
    }

    private static Planner textbook(String... changes) {
        return Planner.on(Profiles.load("textbook").with(List.of(changes)).profile());
    }
}
