package org.wireplan.cost.latency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.cost.RoundMachine.PACK_AND_WRITE;
import static org.wireplan.cost.RoundMachine.WRITE;
import static org.wireplan.cost.RoundMachine.durations;
import static org.wireplan.cost.RoundMachine.put;

import org.junit.jupiter.api.Test;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;

class CriticalPathTest {
    @Test
    void aLoneWriteTakesTheSumOfItsStages() {
        assertThat(nanos(WRITE, 2000)).isCloseTo(2450 + 200, within(1e-9));
    }

    @Test
    void aPipelineTakesOneFragmentsWayAndTheSlowestStageForEachOther() {
        // A fragment is issued in 2,000 + 100 ns, and is back 3,300 ns later. The CPU has issued all three by 6,300 ns.
        assertThat(nanos(new Pipeline(Cut.bytes(10_000), 8, PACK_AND_WRITE), 30_000))
                .isCloseTo(3 * 2100 + 3300 + 50, within(1e-9));
    }

    @Test
    void aWindowOfOneLeavesNothingToOverlap() {
        assertThat(nanos(new Pipeline(Cut.bytes(1000), 1, PACK_AND_WRITE), 20_000))
                .isCloseTo(20 * (200 + 2450 + 100), within(1e-9));
    }

    @Test
    void anObserverHearsOfEveryFragment() {
        CpuTime cpu = new CpuTime();

        new CriticalPath(
                new Pipeline(Cut.bytes(1000), 4, PACK_AND_WRITE),
                durations(put(10_000)),
                CriticalPath.Use.FIRST,
                Milestone.COMPLETE,
                cpu);

        assertThat(cpu.of(Role.ORIGIN).at(10_000)).isCloseTo(10 * (200 + 100 + 50), within(1e-9));
        assertThat(cpu.of(Role.TARGET).at(10_000)).isZero();
    }

    private static double nanos(Flow flow, long bytes) {
        return new CriticalPath(flow, durations(put(bytes)), CriticalPath.Use.FIRST, Milestone.COMPLETE)
                .reached()
                .at(bytes);
    }
}
