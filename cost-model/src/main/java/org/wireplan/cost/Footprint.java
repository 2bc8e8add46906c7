package org.wireplan.cost;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.wireplan.cost.contention.Retries;
import org.wireplan.cost.contention.ServiceDemand;
import org.wireplan.cost.contention.ServiceDemands;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.latency.CriticalPath;
import org.wireplan.cost.latency.StageObserver;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.cost.throughput.Bottleneck;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;

/**
 * What the operations along one route need, in nanoseconds.
 *
 * @param leastNanos their time if no facility ever made them wait, which may take a simulation to find
 * @param needs earliest first
 */
record Footprint(DoubleSupplier leastNanos, List<Need> needs) {
    /**
     * Work for a facility.
     *
     * @param burst the part of {@code busy} that can be asked for before anything completes
     * @param each one operation's part of it
     * @param rest the way from the end of this work to the end of the operation
     */
    record Need(Facility facility, double start, double busy, double burst, double each, double rest) {
        /** Work that comes after the completion delays the others, but not this operation. */
        Need followedBy(Need next) {
            double way = Double.isFinite(next.rest) ? next.rest : rest - next.each;
            return new Need(facility, start, busy + next.busy, burst + next.burst, each + next.each, way);
        }
    }

    /** A CPU's latest need, which it goes straight on from if the next starts at its end. */
    private record Piece(int index, double end) {}

    private static final double ROUNDING = 1e-3;

    static Footprint of(PlannedTraffic traffic, int ranks, int ranksPerNode, HardwareProfile machine) {
        Flow flow = traffic.schedule().flow();
        long count = traffic.count();
        if (flow.isAmongAll()) {
            double each =
                    CostModel.price(traffic.op(), traffic.schedule(), machine).timeNanos();
            return new Footprint(() -> each * (double) count, List.of());
        }
        Operation op = traffic.op().asOneTransfer().withRanks(Math.max(2, ranks), ranksPerNode);
        long size = op.sizeBytes();
        Durations time = new Durations(op, machine.towards(op.peer()), new ValidRange(size));
        int depth = machine.nic().queueDepth();
        ServiceDemands first = new ServiceDemands(time);
        ServiceDemands later = new ServiceDemands(time);
        Bottleneck bottleneck = new Bottleneck(time);
        CriticalPath firstPath = new CriticalPath(flow, time, CriticalPath.Use.FIRST, Milestone.COMPLETE, first);
        double once = firstPath.reached().at(size);
        StageObserver[] observers =
                firstPath.registers() ? new StageObserver[] {later, bottleneck} : new StageObserver[] {bottleneck};
        double again = new CriticalPath(flow, time, CriticalPath.Use.IN_A_STREAM, Milestone.COMPLETE, observers)
                .reached()
                .at(size);
        List<Need> needs = new ArrayList<>();
        if (firstPath.registers()) {
            addNeeds(first, once, 1, depth, size, 0, needs);
            addNeeds(later, again, count - 1, depth, size, once - again, needs);
        } else {
            addNeeds(first, once, count, depth, size, 0, needs);
        }
        for (Role role : Role.values()) {
            double held = bottleneck.slotTime(role).at(size) * (double) count / depth;
            needs.add(new Need(new Facility(Facility.Kind.QUEUE, role, 0), 0, held, 0, 0, 0));
        }
        needs.removeIf(need -> need.busy() == 0);
        needs.sort(Comparator.comparingDouble(Need::start));

        long refills = (count - 1) / (Retries.areIn(flow) ? 1 : depth);
        return new Footprint(
                () -> Math.max(
                        once + (double) refills * again,
                        count > 1 ? bottleneck.period(Path.ZERO).refined().at(size) * (double) count : 0),
                needs);
    }

    private static void addNeeds(
            ServiceDemands demands, double complete, long count, int depth, long size, double delay, List<Need> needs) {

        Map<Facility, Piece> pieces = new HashMap<>();
        for (ServiceDemand demand : demands.all()) {
            double busy = demand.busy().at(size);
            double first = demand.first().at(size);
            double start = demand.start().at(size);
            double burst = Math.min(Math.min(busy, first * demand.window()) * (double) count, first * depth);
            // What comes after the completion still takes its facility, but nobody waits for it.
            double rest = start < complete ? complete - demand.end().at(size) : Double.NEGATIVE_INFINITY;
            Need need = new Need(demand.facility(), start + delay, busy * (double) count, burst, busy, rest);
            Piece before = pieces.get(demand.facility());
            int index = needs.size();
            if (before != null && Math.abs(before.end() - start) < ROUNDING) {
                index = before.index();
                needs.set(index, needs.get(index).followedBy(need));
            } else {
                needs.add(need);
            }
            if (demand.facility().kind() == Facility.Kind.CPU) {
                pieces.put(demand.facility(), new Piece(index, demand.end().at(size)));
            }
        }
    }
}
