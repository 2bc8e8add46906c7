package org.wireplan.cost;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Rounds;

/**
 * What the operations along one route need, in nanoseconds.
 *
 * @param leastNanos their time if no facility ever made them wait
 * @param needs earliest first
 */
record Footprint(double leastNanos, List<Need> needs) {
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

    static Footprint of(Carried carried, int ranks, int ranksPerNode, HardwareProfile machine) {
        Flow flow = carried.schedule().flow();
        long count = carried.count();
        if (flow instanceof Rounds) {
            double each =
                    CostModel.price(carried.op(), carried.schedule(), machine).timeNanos();
            return new Footprint(each * (double) count, List.of());
        }
        Operation op = carried.op().withRanks(Math.max(2, ranks), ranksPerNode);
        long size = op.sizeBytes();
        Durations time = new Durations(op, machine.towards(op.peer()), new Horizon(size));
        int depth = machine.nic().queueDepth();
        Visits first = new Visits(time);
        Visits later = new Visits(time);
        Load load = new Load(time);
        double once = new Walk(flow, time, Walk.Use.FIRST, Milestone.COMPLETE, List.of(first))
                .reached()
                .at(size);
        double again = new Walk(flow, time, Walk.Use.IN_A_STREAM, Milestone.COMPLETE, List.of(later, load))
                .reached()
                .at(size);
        List<Need> needs = new ArrayList<>();
        if (once > again) {
            addNeeds(first, once, 1, depth, size, 0, needs);
            addNeeds(later, again, count - 1, depth, size, once - again, needs);
        } else {
            addNeeds(later, again, count, depth, size, 0, needs);
        }
        for (Role role : Role.values()) {
            double held = load.slotTime(role).at(size) * (double) count / depth;
            needs.add(new Need(new Facility(Facility.Kind.QUEUE, role, 0), 0, held, 0, 0, 0));
        }
        needs.removeIf(need -> need.busy() == 0);
        needs.sort(Comparator.comparingDouble(Need::start));
        double period = load.period(Path.ZERO).at(size);
        long refills = (count - 1) / (Retries.areIn(flow) ? 1 : depth);
        return new Footprint(Math.max(once + (double) refills * again, count > 1 ? period * (double) count : 0), needs);
    }

    private static void addNeeds(
            Visits visits, double complete, long count, int depth, long size, double delay, List<Need> needs) {

        Map<Facility, Piece> pieces = new HashMap<>();
        for (Visit visit : visits.all()) {
            double busy = visit.busy().at(size);
            double first = visit.first().at(size);
            double start = visit.start().at(size);
            double burst = Math.min(Math.min(busy, first * visit.window()) * (double) count, first * depth);
            // What comes after the completion still takes its facility, but nobody waits for it.
            double rest = start < complete ? complete - visit.end().at(size) : Double.NEGATIVE_INFINITY;
            Need need = new Need(visit.facility(), start + delay, busy * (double) count, burst, busy, rest);
            Piece before = pieces.get(visit.facility());
            int index = needs.size();
            if (before != null && Math.abs(before.end() - start) < ROUNDING) {
                index = before.index();
                needs.set(index, needs.get(index).followedBy(need));
            } else {
                needs.add(need);
            }
            if (visit.facility().kind() == Facility.Kind.CPU) {
                pieces.put(visit.facility(), new Piece(index, visit.end().at(size)));
            }
        }
    }
}
