package org.wireplan.cost.contention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.cost.RoundMachine.WRITE;
import static org.wireplan.cost.RoundMachine.durations;
import static org.wireplan.cost.RoundMachine.put;

import org.junit.jupiter.api.Test;
import org.wireplan.collective.BarrierAlgorithms;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.graph.Sharing;
import org.wireplan.cost.latency.CriticalPath;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Path;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Step;

class IncastTest {
    private final Durations time = durations(put(50_000).withRanks(8, 1));
    private final Sharing sharing = new Sharing(time.op(), time.machine());
    private final ServiceDemands demands = new ServiceDemands(time);
    private final CriticalPath alone =
            new CriticalPath(WRITE, time, CriticalPath.Use.FIRST, Milestone.COMPLETE, demands);

    @Test
    void aWriteAsksTheTargetsWireForItsBytesOnceItIsFetched() {
        assertThat(demands.all())
                .filteredOn(demand -> demand.facility().equals(new Facility(Facility.Kind.RECEIVING, Role.TARGET, 0)))
                .extracting(
                        demand -> demand.start().at(50_000),
                        demand -> demand.busy().at(50_000))
                .containsExactly(tuple(400.0, 5000.0));
    }

    @Test
    void theLastOfEightWritersWaitsForTheBytesOfAll() {
        Path last = new Incast(WRITE, time, sharing).reached(alone, Milestone.COMPLETE, demands.all(), Path.ZERO);

        assertThat(last.at(50_000)).isCloseTo(2450 + 8 * 5000, within(1e-6));
    }

    @Test
    void eightStreamsShareTheTargetsWire() {
        Path period =
                new Incast(WRITE, time, sharing).period(alone, Path.of(CostKind.WIRE, 5000), demands.all(), Path.ZERO);

        assertThat(period.at(50_000)).isCloseTo(8 * 5000, within(1e-6));
    }

    @Test
    void aDisseminationBarrierTakesOneMessageForEachDoubling() {
        Durations barrier = durations(Operation.of(OperationKind.BARRIER, 0).withRanks(16, 1));
        Collective rounds = Collective.barrier(
                BarrierAlgorithms.DISSEMINATION, new Step(Role.ORIGIN, new Action.Message(null, 0, false, false)));

        BarrierModel.Times times = BarrierModel.of(rounds, barrier, new Sharing(barrier.op(), barrier.machine()));

        // A message without bytes is posted, crosses and is handled.
        assertThat(times.all().at(0)).isCloseTo(4 * (100 + 1000 + 200), within(1e-9));
        assertThat(times.firstCpu().at(0)).isCloseTo(4 * (100 + 200), within(1e-9));
    }
}
