package org.wireplan.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.executor.RunOptions;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Profiles;
import org.wireplan.workload.Workload;
import org.wireplan.workload.Workloads;

class SampleTest {
    private static final HardwareProfile MACHINE = Profiles.load("textbook").profile();

    @Test
    void aBillionPutsAreRunAsASampleAndTakeAsLongAsThatManyTimesAFew() {
        StepRun many = run("{op: put, size: 8, count: 1000000000}");
        StepRun few = run("{op: put, size: 8, count: 100000}");

        assertThat(many.execution().verified()).isTrue();
        assertThat(many.execution().counts().messages()).isLessThan(3_000_000);
        assertThat(few.phases().get(0).sampling()).isOne();
        assertThat(many.timeNanos()).isCloseTo(10_000 * few.timeNanos(), withinPercentage(0.1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{op: put, size: 8, count: 5000000000}, {op: put, size: 1GiB}",
                "{op: send, size: 8, count: 5000000000, target_busy: 1s}"
            })
    void aLongPhaseOfWhichNoPartIsLikeTheWholeIsRefusedByItsCount(String entries) {
        assertThatThrownBy(() -> run(entries))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("too long to run", "5000000000");
    }

    private static StepRun run(String entries) {
        Workload workload = Workloads.read(new TextFile("step.yaml", "phases: [{operations: [" + entries + "]}]"));
        return StepRun.of(StepPlan.of(Planner.on(MACHINE), workload), MACHINE, RunOptions.DEFAULT);
    }
}
