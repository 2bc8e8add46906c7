package org.wireplan.cost;

import java.util.List;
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
    /** One use of the buffers: the time that the goal counts, and what the two CPUs do. */
    private record Counted(Path time, CpuTime cpu, boolean registers) {}

    private final Operation op;
    private final Flow flow;
    private final Durations time;
    private final Sharing sharing;

    private CostModel(Operation op, Schedule schedule, HardwareProfile machine) {
        this.op = op;
        this.flow = schedule.flow();
        this.time = new Durations(op, machine.towards(op.peer()), new Horizon(op.sizeBytes()));
        this.sharing = new Sharing(op, machine);
    }

    public static Price price(Operation op, Schedule schedule, HardwareProfile machine) {
        return new CostModel(op, schedule, machine).price();
    }

    private Price price() {
        if (flow instanceof Rounds rounds) {
            BarrierModel.Times barrier = BarrierModel.of(rounds, time, sharing);
            return price(barrier.all(), barrier.firstCpu(), barrier.lastCpu());
        }
        boolean streamed = op.goal() == Goal.THROUGHPUT;
        Counted first = use(streamed ? Walk.Use.FIRST_IN_A_STREAM : Walk.Use.FIRST);
        if (!first.registers() || op.conditions().uses() == 1) {
            return price(first.time(), cpu(first, Role.ORIGIN), cpu(first, Role.TARGET));
        }
        Counted later = use(streamed ? Walk.Use.IN_A_STREAM : Walk.Use.LATER);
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
        return new Price(counted, originCpu, targetCpu, time.horizon());
    }

    private Counted use(Walk.Use which) {
        CpuTime cpu = new CpuTime();
        boolean streamed = op.goal() == Goal.THROUGHPUT;
        boolean alone = op.conditions().ranks() == 1;
        if (alone && !streamed) {
            Walk walk = new Walk(flow, time, which, milestone(), List.of(cpu));
            return new Counted(walk.reached(), cpu, walk.registers());
        }
        Load load = new Load(time);
        Visits visits = new Visits(time);
        Walk walk = new Walk(flow, time, which, milestone(), alone ? List.of(cpu, load) : List.of(cpu, load, visits));
        Path counted = streamed ? load.period(walk.reached()) : walk.reached();
        if (!alone) {
            Crowd crowd = new Crowd(flow, time, sharing);
            Path slots = load.slotTime(Role.TARGET);
            counted = streamed
                    ? crowd.period(walk, counted, visits.all(), slots)
                    : crowd.reached(walk, milestone(), visits.all(), slots);
        }
        return new Counted(counted, cpu, walk.registers());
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
