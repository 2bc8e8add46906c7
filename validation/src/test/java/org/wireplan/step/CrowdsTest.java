package org.wireplan.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.executor.Executor;
import org.wireplan.executor.RunOptions;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.workload.Workload;
import org.wireplan.workload.Workloads;

/** The model against the executor, where ranks get in each other's way. */
class CrowdsTest {
    /** {@code -Dwireplan.seeds=FIRST,COUNT} runs others, as for the figures of docs/workloads.md. */
    @Test
    void ninetyNineInAHundredAreWithinFifteenPercent() {
        String[] seeds = System.getProperty("wireplan.seeds", "0,400").split(",", -1);
        List<RandomCrowds.Outcome> outcomes = LongStream.range(0, Long.parseLong(seeds[1]))
                .mapToObj(seed -> RandomCrowds.run(Long.parseLong(seeds[0]) + seed))
                .sorted(Comparator.comparingDouble(RandomCrowds.Outcome::error).reversed())
                .toList();
        List<RandomCrowds.Outcome> misses =
                outcomes.stream().filter(outcome -> outcome.error() > 0.15).toList();
        System.out.printf(
                Locale.ROOT,
                "crowds: %d cases, median %.4f, %d over 15%%, worst %.3f%n",
                outcomes.size(),
                outcomes.get(outcomes.size() / 2).error(),
                misses.size(),
                outcomes.get(0).error());
        misses.forEach(miss -> System.out.println("crowds: " + miss));

        assertThat(outcomes).allMatch(RandomCrowds.Outcome::verified);
        assertThat(misses).hasSizeLessThanOrEqualTo(outcomes.size() / 100).allMatch(outcome -> outcome.error() <= 0.35);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ib-edr   | 2  | 2 | size: 64KiB, both_ways: true, origin_layout: \"64:256\"",
                "textbook | 64 | 1 | size: 4KiB, from: 1-63, to: 0"
            })
    void anExchangeAndAFanInAreWithinTwoPercent(String profile, int ranks, int perNode, String keys) {
        HardwareProfile machine = Profiles.load(profile).profile();
        Workload workload = Workloads.read(new TextFile(
                "step.yaml",
                "ranks: " + ranks + "\nranks_per_node: " + perNode + "\nphases:\n  - operations:\n      - {op: send, "
                        + keys + "}\n"));

        assertThat(StepRun.of(StepPlan.of(Planner.on(machine), workload), machine, RunOptions.DEFAULT)
                        .error())
                .isLessThan(0.02);
    }

    @Test
    void aMessageOfNoBytesOvertakesNoWriteAtAHop() {
        HardwareProfile machine = Profiles.load("textbook")
                .with(List.of("am.header=0", "link.hops=2"))
                .profile();
        Operation op = Operation.of(OperationKind.SEND, 64 << 10).withRanks(4, 1);
        Candidate writing =
                Planner.on(machine).plan(op).candidate("zcopy/rendezvous-write").orElseThrow();

        assertThat(writing.timeNanos())
                .isGreaterThan(4 * 6553.6)
                .isCloseTo(Executor.run(op, writing.schedule(), machine).timeNanos(), withinPercentage(3));
    }

    /** The larger crowd is beyond what is simulated. */
    @ParameterizedTest
    @CsvSource({"ib-edr, 64, 20000", "textbook, 64, 20000", "textbook, 3000, 900000"})
    void aLateReceiveHidesTheQueueingBeforeIt(String profile, int ranks, double lateNanos) {
        HardwareProfile machine = Profiles.load(profile).profile();
        Operation op = Operation.of(OperationKind.SEND, 8)
                .withRanks(ranks, 1)
                .withTargetState(TargetState.READY.receivingLate(lateNanos));
        Candidate best = Planner.on(machine).best(op).orElseThrow();

        assertThat(best.timeNanos())
                .isCloseTo(Executor.run(op, best.schedule(), machine).timeNanos(), withinPercentage(2));
    }
}
