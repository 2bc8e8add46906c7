package org.wireplan.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.explain.Question;
import org.wireplan.explain.Sensitivity;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Setting;

/** What is skipped for speed changes no answer. {@code -Dwireplan.shortcuts=N} tries that many machines. */
class ShortcutsTest {
    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("wireplan.shortcuts", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aTableHasThePlannersChoiceThoughMostSchedulesKeepOnlyAFloor(long seed) {
        Planner planner = Planner.on(RandomMachines.of(seed).profile());
        Random random = new Random(seed);
        Operation shape = shape(planner.machine(), random);
        Table table = Tables.overSize(planner, shape, 1, 64 << 20, 1e-9);
        List<Long> sizes = new ArrayList<>(random.doubles(60)
                .mapToObj(share -> (long) Math.pow(64 << 20, share))
                .toList());
        table.ranges().stream().limit(40).forEach(range -> sizes.addAll(List.of(range.fromBytes(), range.toBytes())));

        for (long size : sizes) {
            Plan plan = planner.plan(shape.withSize(size));
            assertThat(plan.candidate(table.at(size).protocol()).orElseThrow().timeNanos())
                    .as("%s", plan.operation())
                    .isCloseTo(plan.best().orElseThrow().timeNanos(), withinPercentage(1e-4));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void numbersThatAreTriedInGroupsGainWhatEachDoesAlone(long seed) {
        ProfileDocument machine = RandomMachines.of(seed);
        Planner planner = Planner.on(machine.profile());
        Random random = new Random(seed);
        Operation op = shape(planner.machine(), random).withSize((long) Math.pow(4 << 20, random.nextDouble()));
        Sensitivity found = Sensitivity.brief(Question.of(planner, op), machine).orElseThrow();
        Map<Key, Double> gains = found.parameters().stream()
                .collect(Collectors.toMap(each -> each.setting().key(), Sensitivity.Parameter::gain));

        for (Setting setting : machine.settings()) {
            Key key = setting.key();
            if (key.unit() == Key.Unit.TIME || key.unit() == Key.Unit.BANDWIDTH) {
                HardwareProfile better = machine.scaled(key, key.unit() == Key.Unit.TIME ? 0.5 : 2)
                        .profile();
                double gain = 1
                        - Planner.on(better).best(op).orElseThrow().timeNanos()
                                / found.outcome().timeNanos();
                assertThat(gains.getOrDefault(key, 0.0))
                        .as("%s for %s", key, op)
                        .isCloseTo(gain, within(1e-8));
            }
        }
    }

    private static Operation shape(HardwareProfile machine, Random random) {
        Memory memory = machine.gpu() == null ? Memory.HOST : Memory.GPU;
        long block = 1L + random.nextInt(1 << random.nextInt(14));
        Layout layout = random.nextBoolean() ? Layout.contiguous() : Layout.strided(block, 2 * block);
        return Operation.of(
                        List.of(OperationKind.PUT, OperationKind.GET, OperationKind.SEND)
                                .get(random.nextInt(3)),
                        1)
                .withMemory(memory, memory)
                .withOriginLayout(layout)
                .withGoal(List.of(Goal.values()).get(random.nextInt(Goal.values().length)));
    }
}
