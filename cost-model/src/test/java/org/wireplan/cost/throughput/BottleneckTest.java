package org.wireplan.cost.throughput;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.cost.RoundMachine.PACK_AND_WRITE;
import static org.wireplan.cost.RoundMachine.WRITE;
import static org.wireplan.cost.RoundMachine.durations;
import static org.wireplan.cost.RoundMachine.put;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.latency.CriticalPath;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;

class BottleneckTest {
    @ParameterizedTest
    @CsvSource({
        "the CPU posts and polls,         100,    nic.gap=20ns,      150",
        "the NIC keeps its gap,           100,    nic.gap=400ns,     400",
        "the wire carries the bytes,      50000,  nic.gap=20ns,      5000",
        "two slots share 2550 ns of wait, 1000,   nic.queue_depth=2, 1275"
    })
    void aStreamOfWritesGoesAtThePaceOfWhatItHasLeastOf(String what, long bytes, String change, double nanos) {
        Bottleneck.Period period = period(WRITE, bytes, change);

        assertThat(period.bound().at(bytes)).as(what).isCloseTo(nanos, within(1e-9));
        assertThat(period.simulation()).isEmpty();
    }

    @Test
    void fragmentsInAQueueOfOneAreSimulatedAndFollowEachOther() {
        // Each of two fragments is issued only once the slot is free: 200 ns to pack it, and 2,550 ns to write it.
        Bottleneck.Period period = period(new Pipeline(Cut.bytes(1000), 4, PACK_AND_WRITE), 2000, "nic.queue_depth=1");

        assertThat(period.simulation()).isPresent();
        assertThat(period.bound().at(2000)).isCloseTo(2 * 2750, within(1e-9));
        assertThat(period.refined().at(2000)).isCloseTo(2 * 2750, within(1e-9));
    }

    private static Bottleneck.Period period(Flow flow, long bytes, String change) {
        Durations time = durations(put(bytes), change);
        Bottleneck bottleneck = new Bottleneck(time);
        return bottleneck.period(
                new CriticalPath(flow, time, CriticalPath.Use.IN_A_STREAM, Milestone.COMPLETE, bottleneck).reached());
    }
}
