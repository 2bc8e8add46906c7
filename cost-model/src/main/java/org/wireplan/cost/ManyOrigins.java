package org.wireplan.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.wireplan.cost.contention.Incast;
import org.wireplan.cost.contention.Retries;
import org.wireplan.cost.contention.ServiceDemands;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Sharing;
import org.wireplan.cost.latency.CriticalPath;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.cost.ranks.Simulation;
import org.wireplan.cost.throughput.Bottleneck;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.units.Bisection;
import org.wireplan.workload.Route;

/** When the last of many origins on one target reaches its goal: by formulas, and where those can miss, in order. */
final class ManyOrigins {
    /** With more fragments in an operation, or in all, some resource is never idle, and the formulas find it. */
    private static final int MOST_FRAGMENTS_EACH = 128;

    private static final int MOST_FRAGMENTS = 4096;

    /** The least share of the formulas' time that a simulation is taken to leave. */
    private static final double LEAST_SHARE = 0.6;

    /** A smaller difference may be that between the two sizes. */
    private static final double NEGLIGIBLE = 0.025;

    private final Operation op;
    private final Flow flow;
    private final HardwareProfile machine;
    private final ValidRange range;
    private final CriticalPath.Use use;
    private final Milestone goal;
    private final Path byFormulas;
    private final Line fragments;

    ManyOrigins(
            Operation op, Flow flow, HardwareProfile machine, ValidRange range, CriticalPath.Use use, Milestone goal) {
        this.op = op;
        this.flow = flow;
        this.machine = machine;
        this.range = range;
        this.use = use;
        this.goal = goal;
        this.byFormulas = afterWaits(op);
        this.fragments = posted(op, range);
    }

    /** Operations of several transfers come back to the target, in an order that no formula gives. */
    boolean needsSimulation() {
        Line most = Line.of(
                Math.min(MOST_FRAGMENTS_EACH, MOST_FRAGMENTS / op.conditions().ranks()));
        return !Retries.areIn(flow)
                && !range.max(Line.of(1.5), fragments).is(1.5)
                && range.max(most, fragments).is(most);
    }

    Path bound() {
        return needsSimulation() ? byFormulas.times(LEAST_SHARE) : byFormulas;
    }

    /** The formulas' time, times what a simulation makes of theirs at a size nearby. */
    Path refined() {
        if (!needsSimulation()) {
            return byFormulas;
        }
        Operation near = op.fixedSizeBytes().isPresent() ? op : op.withSize(lastLikeThis());
        long size = near.sizeBytes();
        double expected = new ManyOrigins(near, flow, machine, new ValidRange(size), use, goal).byFormulas.at(size);
        int ranks = op.conditions().ranks();
        int perNode = Math.min(ranks, op.conditions().ranksPerNode());
        int target = (ranks + perNode - 1) / perNode * perNode;
        Simulation simulation = new Simulation(machine, ranks, perNode, goal);
        simulation.add(
                near,
                flow,
                use == CriticalPath.Use.FIRST,
                1,
                IntStream.range(0, ranks)
                        .mapToObj(origin -> new Route(origin, target))
                        .toList());
        double share = expected <= 0 ? 1 : simulation.run().fixed() / expected;
        return Math.abs(share - 1) < NEGLIGIBLE ? byFormulas : byFormulas.times(Math.max(LEAST_SHARE, share));
    }

    /**
     * Queueing before the target's last wait ends is hidden by that wait, unless it outlasts it. So the time is the later
     * of that with only what follows the wait, and that without the wait.
     */
    private Path afterWaits(Operation waiting) {
        Durations time = new Durations(waiting, machine.towards(op.peer()), range);
        Bottleneck bottleneck = new Bottleneck(time);
        ServiceDemands demands = new ServiceDemands(time);
        CriticalPath path = new CriticalPath(flow, time, use, goal, bottleneck, demands);
        TargetState target = waiting.conditions().target();
        double late = target.lateReceiveNanos().orElse(0);
        double wait = Math.max(target.progressThread() ? 0 : target.busyNanos(), late);
        Path last = new Incast(flow, time, new Sharing(op, machine))
                .reached(path, goal, demands.from(wait), bottleneck.slotTime(Role.TARGET));
        return wait == 0
                ? last
                : range.later(
                        last,
                        afterWaits(
                                waiting.withTargetState(late == wait ? target.receivingLate(0) : target.busyFor(0))));
    }

    /** The last size of the grid's cell that has as many fragments. */
    private long lastLikeThis() {
        long unit = op.unitBytes();
        long end = range.keepToGrid() / unit;
        return unit
                * (fragments.isConstant()
                        ? Bisection.last(
                                op.sizeBytes() / unit,
                                end + 1,
                                units -> posted(op.withSize(units * unit), new ValidRange(units * unit))
                                        .is(fragments))
                        : end);
    }

    /** How many fragments go through a NIC. */
    private Line posted(Operation sized, ValidRange sizes) {
        List<Line> counts = new ArrayList<>();
        CriticalPath unused = new CriticalPath(
                flow,
                new Durations(sized, machine.towards(op.peer()), sizes),
                use,
                goal,
                (graph, times) -> counts.add(graph.slots.isEmpty() ? Line.ZERO : times));
        return counts.stream().reduce(Line.ZERO, Line::plus);
    }
}
