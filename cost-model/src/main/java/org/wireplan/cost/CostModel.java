package org.wireplan.cost;

import org.wireplan.cost.contention.BarrierModel;
import org.wireplan.cost.contention.Incast;
import org.wireplan.cost.contention.ServiceDemands;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Sharing;
import org.wireplan.cost.latency.CpuTime;
import org.wireplan.cost.latency.CriticalPath;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.cost.ranks.CollectiveModel;
import org.wireplan.cost.throughput.Bottleneck;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Schedule;

/** Predicts how long a schedule takes. */
public final class CostModel {
    /** One use of the buffers: the time that the goal counts, and what the two CPUs do. */
    private record Counted(Path time, CpuTime cpu, boolean registers) {}

    private final Operation op;
    private final Flow flow;
    private final Durations time;
    private final Sharing sharing;
    private final boolean refines;
    private final int batch;
    private boolean needsSimulation;

    private CostModel(Operation asked, Schedule schedule, HardwareProfile machine, boolean refines) {
        this.refines = refines;
        this.batch = asked.batch();
        this.op = asked.asOneTransfer();
        this.flow = schedule.flowFor(op.goal());
        this.time = new Durations(op, machine.towards(op.peer()), new ValidRange(op.sizeBytes()));
        this.sharing = new Sharing(op, machine);
    }

    /** The {@linkplain #bound bound}, refined by a simulation where a stream or a crowd needs one. */
    public static Price price(Operation op, Schedule schedule, HardwareProfile machine) {
        return new CostModel(op, schedule, machine, true).price();
    }

    /** By formulas alone. It is never above the price, and is the price unless it says that it {@link Price#isBound}. */
    public static Price bound(Operation op, Schedule schedule, HardwareProfile machine) {
        return new CostModel(op, schedule, machine, false).price();
    }

    /** A collective's price from a smaller simulation: good enough to choose a segment size, and quicker. */
    public static Price roughly(Operation op, Collective collective, HardwareProfile machine) {
        return price(op, collective, machine, CollectiveModel.Detail.ROUGH);
    }

    /** Between {@link #roughly} and {@link #price}, for where many are needed. */
    public static Price quickly(Operation op, Collective collective, HardwareProfile machine) {
        return price(op, collective, machine, CollectiveModel.Detail.QUICK);
    }

    /** It holds for its own size alone. Both CPU times are that of the busiest rank. */
    private static Price price(
            Operation op, Collective collective, HardwareProfile machine, CollectiveModel.Detail detail) {
        CollectiveModel.Timing timing = CollectiveModel.of(op, collective, machine, detail);
        ValidRange range = new ValidRange(op.sizeBytes());
        range.sizeAtMost(op.sizeBytes());
        Line cpu = Line.of(timing.cpuNanos());
        return new Price(timing.time(), cpu, cpu, range, 1, Price.Method.SIMULATED, false);
    }

    private Price price() {
        if (flow instanceof Collective collective) {
            if (op.kind().isCollective()) {
                return price(op, collective, sharing.machine(), CollectiveModel.Detail.FULL);
            }
            BarrierModel.Times barrier = BarrierModel.of(collective, time, sharing);
            return price(barrier.all(), barrier.firstCpu(), barrier.lastCpu());
        }
        boolean streamed = op.goal() == Goal.THROUGHPUT;
        Counted first = use(streamed ? CriticalPath.Use.FIRST_IN_A_STREAM : CriticalPath.Use.FIRST);
        if (!first.registers() || op.conditions().uses() == 1) {
            return price(first.time(), cpu(first, Role.ORIGIN), cpu(first, Role.TARGET));
        }
        Counted later = use(streamed ? CriticalPath.Use.IN_A_STREAM : CriticalPath.Use.LATER);
        double share = 1.0 / (double) op.conditions().uses();
        return price(
                first.time().times(share).plus(later.time().times(1 - share)),
                cpu(first, Role.ORIGIN)
                        .times(share)
                        .plus(cpu(later, Role.ORIGIN).times(1 - share)),
                cpu(first, Role.TARGET)
                        .times(share)
                        .plus(cpu(later, Role.TARGET).times(1 - share)));
    }

    private Price price(Path counted, Line originCpu, Line targetCpu) {
        Price.Method method = needsSimulation && refines ? Price.Method.SIMULATED : Price.Method.ANALYTIC;
        return new Price(counted, originCpu, targetCpu, time.range(), batch, method, needsSimulation && !refines);
    }

    private Counted use(CriticalPath.Use which) {
        CpuTime cpu = new CpuTime();
        boolean alone = op.conditions().ranks() == 1;
        if (op.goal() != Goal.THROUGHPUT) {
            CriticalPath path = new CriticalPath(flow, time, which, milestone(), cpu);
            return new Counted(alone ? path.reached() : lastOfMany(which), cpu, path.registers());
        }
        Bottleneck bottleneck = new Bottleneck(time);
        ServiceDemands demands = new ServiceDemands(time);
        CriticalPath path = alone
                ? new CriticalPath(flow, time, which, milestone(), cpu, bottleneck)
                : new CriticalPath(flow, time, which, milestone(), cpu, bottleneck, demands);
        Path period = period(bottleneck.period(path.reached()));
        return new Counted(
                alone
                        ? period
                        : new Incast(flow, time, sharing)
                                .period(path, period, demands.all(), bottleneck.slotTime(Role.TARGET)),
                cpu,
                path.registers());
    }

    private Path lastOfMany(CriticalPath.Use which) {
        ManyOrigins origins = new ManyOrigins(op, flow, sharing.machine(), time.range(), which, milestone());
        needsSimulation |= origins.needsSimulation();
        return refines ? origins.refined() : origins.bound();
    }

    private Path period(Bottleneck.Period period) {
        needsSimulation |= period.simulation().isPresent();
        return refines ? period.refined() : period.bound();
    }

    private Milestone milestone() {
        return switch (op.goal()) {
            case LOCAL -> Milestone.SOURCE_FREE;
            case DELIVERY -> Milestone.DELIVERED;
            case LATENCY, THROUGHPUT -> Milestone.COMPLETE;
        };
    }

    /** An origin's CPU works for its own operation; the target's for those of all. */
    private Line cpu(Counted use, Role role) {
        return use.cpu().of(role).times(role == Role.TARGET ? op.conditions().ranks() : 1);
    }
}
