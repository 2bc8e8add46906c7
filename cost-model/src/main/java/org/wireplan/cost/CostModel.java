package org.wireplan.cost;

import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Rounds;
import org.wireplan.schedule.Schedule;

/** Predicts how long a schedule takes. */
public final class CostModel {
    private CostModel() {}

    public static Price price(Operation op, Schedule schedule, HardwareProfile machine) {
        Horizon horizon = new Horizon(op.sizeBytes());
        Durations time = new Durations(op, machine.towards(op.peer()), horizon);
        Flow flow = schedule.flow();
        if (flow instanceof Rounds rounds) {
            return BarrierModel.price(rounds, time, new Sharing(op, machine));
        }
        Crowd crowd = op.conditions().ranks() == 1 ? null : new Crowd(flow, time, new Sharing(op, machine));
        boolean streamed = op.goal() == Goal.THROUGHPUT;
        Walk first = new Walk(flow, time, streamed ? Walk.Use.FIRST_IN_A_STREAM : Walk.Use.FIRST, milestone(op));
        Path firstTime = counted(first, crowd, op);
        if (!first.registers() || op.conditions().uses() == 1) {
            return new Price(firstTime, cpu(first, Role.ORIGIN, op), cpu(first, Role.TARGET, op), horizon);
        }
        Walk later = new Walk(flow, time, streamed ? Walk.Use.IN_A_STREAM : Walk.Use.LATER, milestone(op));
        double share = 1.0 / (double) op.conditions().uses();
        return new Price(
                firstTime.times(share).plus(counted(later, crowd, op).times(1 - share)),
                meanCpu(first, later, share, Role.ORIGIN, op),
                meanCpu(first, later, share, Role.TARGET, op),
                horizon);
    }

    private static Milestone milestone(Operation op) {
        return switch (op.goal()) {
            case LOCAL -> Milestone.SOURCE_FREE;
            case DELIVERY -> Milestone.DELIVERED;
            case LATENCY, THROUGHPUT -> Milestone.COMPLETE;
        };
    }

    /** The time that the operation's goal counts. */
    private static Path counted(Walk walk, @Nullable Crowd crowd, Operation op) {
        if (op.goal() == Goal.THROUGHPUT) {
            Path period = walk.load().period(walk.reached());
            return crowd == null ? period : crowd.period(walk, period);
        }
        return crowd == null ? walk.reached() : crowd.reached(walk, milestone(op));
    }

    /** An origin's CPU works for its own operation; the target's for those of all. */
    private static Line cpu(Walk walk, Role role, Operation op) {
        return walk.cpu().of(role).times(role == Role.TARGET ? op.conditions().ranks() : 1);
    }

    private static Line meanCpu(Walk first, Walk later, double share, Role role, Operation op) {
        return cpu(first, role, op).times(share).plus(cpu(later, role, op).times(1 - share));
    }
}
