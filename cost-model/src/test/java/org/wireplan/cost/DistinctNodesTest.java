package org.wireplan.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Profiles;
import org.wireplan.workload.Workload;
import org.wireplan.workload.Workloads;

class DistinctNodesTest {
    private static final HardwareProfile MACHINE = Profiles.load("ib-hdr").profile();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "512 | 1 | halo: {grid: 256x256x256, decomposition: 8x8x8}                             | 6",
                "512 | 8 | halo: {grid: 256x256x256, decomposition: 8x8x8, op: put}                    | 48",
                "64  | 1 | operations: [{op: send, size: 4KiB, from: all, to: others}]                 | 63",
                "64  | 4 | operations: [{op: get, size: 64KiB, count: 3, from: all, to: [+1, -5]}]     | 8",
                "64  | 1 | operations: [{op: send, size: 1MiB, from: 0-31, to: +32}]                   | 1",
                "512 | 1 | halo: {grid: 256x256x256, decomposition: 8x8x8, periodic: false}            | 2688",
                "64  | 1 | operations: [{op: send, size: 4KiB, from: 1-63, to: 0}]                     | 63",
                "64  | 1 | operations: [{op: put, size: 8, from: all}, {op: put, size: 1MiB, from: 3}] | 65",
                "66  | 4 | operations: [{op: put, size: 64KiB, from: all}]                             | 66"
            })
    void oneNodeStandsForThoseInItsSituationAndTakesAsLong(int ranks, int perNode, String phase, int distinctRoutes) {
        Workload workload = read("ranks: " + ranks + "\nranks_per_node: " + perNode + "\nphases: [{" + phase + "}]");
        List<PlannedTraffic> whole = StepPlan.of(Planner.on(MACHINE), workload).shares().stream()
                .map(StepPlan.Share::carried)
                .toList();
        PhaseModel model = new PhaseModel(workload, MACHINE);

        List<PlannedTraffic> distinct = model.distinct(whole);

        assertThat(distinct.stream().mapToInt(each -> each.routes().size()).sum())
                .isEqualTo(distinctRoutes);
        assertThat(model.timeNanos(distinct, 0)).isCloseTo(model.timeNanos(whole, 0), withinPercentage(2));
    }

    @Test
    void aHaloOfMorePairsThanAMillionTakesAsLongAsASmallOneOfTheSameBlocks() {
        Planner planner = Planner.on(MACHINE);

        assertThat(StepPlan.of(planner, read("phases: [{halo: {grid: 2048x2048x2048, decomposition: 64x64x64}}]"))
                        .timeNanos())
                .isEqualTo(StepPlan.of(planner, read("phases: [{halo: {grid: 128x128x128, decomposition: 4x4x4}}]"))
                        .timeNanos());
    }

    @ParameterizedTest
    @ValueSource(strings = {"ib-edr", "efa"})
    void eachOfAHistogramsManySizesHasThePlannersOwnChoice(String profile) {
        Planner planner = Planner.on(Profiles.load(profile).profile());
        Workload workload = read(IntStream.rangeClosed(1, 400)
                .mapToObj(i -> 7L * i * i + ",1")
                .collect(Collectors.joining("\n", "size,count\n", "\n")));

        assertThat(StepPlan.of(planner, workload).shares()).hasSize(400).allSatisfy(share -> {
            Operation op = share.carried().op();
            assertThat(CostModel.price(op, share.carried().schedule(), planner.machine())
                            .timeNanos())
                    .isCloseTo(planner.best(op).orElseThrow().timeNanos(), withinPercentage(1e-7));
        });
    }

    private static Workload read(String text) {
        return Workloads.read(new TextFile("step", text));
    }
}
