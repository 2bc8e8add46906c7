package org.wireplan.cost.contention;

import java.util.EnumMap;
import java.util.Map;
import org.wireplan.collective.BarrierAlgorithms;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Extent;
import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.graph.Sharing;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageBuilder;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.latency.Pass;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.operation.Role;
import org.wireplan.operation.TargetState;
import org.wireplan.schedule.Collective;

/** Prices a barrier from the way of one of its messages, and from what that message keeps busy. */
public final class BarrierModel {
    /** The time until every rank is through, and how long the CPU of the first and of the last rank works. */
    public record Times(Path all, Line firstCpu, Line lastCpu) {}

    private final Durations time;
    private final ValidRange range;
    private final Sharing sharing;
    private final int ranks;
    private final Map<Facility.Kind, Path> sending = new EnumMap<>(Facility.Kind.class);
    private final Map<Facility.Kind, Path> receiving = new EnumMap<>(Facility.Kind.class);
    private final Path oneWay;

    /** How long a message holds its place in the NIC's queue. */
    private final Path slot;

    private BarrierModel(Collective barrier, Durations time, Sharing sharing) {
        this.time = time;
        this.range = time.range();
        this.sharing = sharing;
        this.ranks = time.op().conditions().ranks();
        int rails = time.machine().link().rails();
        StageGraph graph = StageBuilder.stage(barrier.message(), Extent.contiguous(Line.ZERO), time);
        Pass alone = Pass.alone(graph, range);
        this.oneWay = alone.end(graph.arrived).plus(CostKind.WAKEUP, Line.of(-time.wakeup(graph.starter.other())));
        this.slot = alone.end(graph.completed);
        for (Stage stage : graph.stages()) {
            for (Facility facility : Facility.of(stage, rails)) {
                (facility.role() == graph.starter ? sending : receiving)
                        .merge(facility.kind(), stage.occupancy(), Path::plus);
            }
        }
    }

    public static Times of(Collective barrier, Durations time, Sharing sharing) {
        BarrierModel model = new BarrierModel(barrier, time, sharing);
        if (model.ranks == 1) {
            return new Times(Path.ZERO, Line.ZERO, Line.ZERO);
        }
        Line cpu = model.cpu(model.sending).plus(model.cpu(model.receiving)).line();
        if (barrier.variant().algorithm().equals(BarrierAlgorithms.CENTRAL)) {
            return new Times(model.central(), cpu, cpu.times(model.ranks + 1.0));
        }
        int count = Integer.SIZE - Integer.numberOfLeadingZeros(model.ranks - 1);
        return new Times(model.dissemination(count), cpu.times(count), cpu.times(count));
    }

    /** The last rank hears from all, one after the other, and then releases them one after the other. */
    private Path central() {
        Path hearing = slowest(receiving, false);
        Path neighbours = slowest(sending, true);
        Path heard = oneWay.plus(range.later(
                        hearing.times(ranks - 1.0), neighbours.times((sharing.perNic() - 1.0) / sharing.perNic())))
                .plus(wakeup());
        Path afterComputing = busy().plus(cpu(sending))
                .plus(range.later(
                        cpu(receiving).times(ranks), oneWay.plus(cpu(sending).times(-1))));
        Path releasing = range.later(
                slowest(sending, false), slot.times(1.0 / time.machine().nic().queueDepth()));
        // Its own signal went out first, and may still keep the NIC from the releases.
        return range.later(range.later(heard, afterComputing), slowest(sending, false))
                .plus(releasing.times(ranks - 1.0))
                .plus(oneWay)
                .plus(wakeup());
    }

    /**
     * A node's ranks start each round one behind the other, and a round lasts until all of them have had a turn. The
     * last rank's signals mostly come from ranks that have not waited for it, so its wake-ups overlap.
     */
    private Path dissemination(int rounds) {
        Path turn = range.later(slowest(sending, true), slowest(receiving, true));
        Path stagger = Path.ZERO;
        for (Map.Entry<Facility.Kind, Path> each : sending.entrySet()) {
            stagger = range.later(stagger, each.getValue().times(sharing.neighbours(each.getKey()) - 1.0));
        }
        Path straight = busy().plus(oneWay)
                .plus(stagger)
                .plus(range.later(oneWay, turn).times(rounds - 1.0))
                .plus(wakeup());
        if (ranks % 2 == 1 || Integer.bitCount(ranks) == 1) {
            return straight;
        }
        // The rounds for the bits of an even count lead from the last rank back to it, so it must wake twice in a row.
        int around = Integer.numberOfTrailingZeros(ranks) + Integer.bitCount(ranks);
        return range.later(straight, oneWay.times(around).plus(wakeup().times(2)));
    }

    /** The longest that a message keeps anything busy, or that one from each rank of a node does. */
    private Path slowest(Map<Facility.Kind, Path> busy, boolean wholeNode) {
        Path slowest = Path.ZERO;
        for (Map.Entry<Facility.Kind, Path> each : busy.entrySet()) {
            slowest = range.later(slowest, each.getValue().times(wholeNode ? sharing.neighbours(each.getKey()) : 1));
        }
        return slowest;
    }

    private Path cpu(Map<Facility.Kind, Path> busy) {
        return busy.getOrDefault(Facility.Kind.CPU, Path.ZERO);
    }

    /** The last rank is the one that computes, or that has a progress thread. */
    private Path busy() {
        TargetState state = time.op().conditions().target();
        return Path.of(CostKind.TARGET_BUSY, state.progressThread() ? 0 : state.busyNanos());
    }

    private Path wakeup() {
        return Path.of(CostKind.WAKEUP, time.wakeup(Role.TARGET));
    }
}
