package org.wireplan.audit;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.workload.Entry;
import org.wireplan.workload.Phase;
import org.wireplan.workload.Workload;

/** An operation, and how much its regret counts in a mean. */
public record Demand(Operation op, double weight) {
    public Demand {
        if (!(weight > 0 && Double.isFinite(weight))) {
            throw new IllegalArgumentException("a weight must be over zero, not " + weight);
        }
    }

    /**
     * A workload's operations, each weighed by the time that it takes in a step at best, so that the mean regret is the
     * part by which their sum grows. One that takes no time, or that no protocol of ours carries, counts as 1 ns.
     */
    public static List<Demand> of(Workload workload, HardwareProfile profile) {
        Planner planner = Planner.on(profile).withoutPins();
        List<Demand> demands = new ArrayList<>();
        withWaits(workload.placed()).counts().forEach((op, count) -> {
            double nanos = planner.plan(op).fastest().map(Candidate::timeNanos).orElse(0.0);
            demands.add(new Demand(op, count * Math.max(1, nanos)));
        });
        return List.copyOf(demands);
    }

    /** A stream is judged once it runs, so its wait for a busy target counts as one operation more, judged by latency. */
    private static Workload withWaits(Workload workload) {
        List<Phase> phases = new ArrayList<>();
        for (Phase phase : workload.phases()) {
            List<Entry> entries = new ArrayList<>(phase.entries());
            phase.entries().stream()
                    .filter(entry -> entry.op().goal() == Goal.THROUGHPUT
                            && entry.op().conditions().target().busyNanos() > 0)
                    .forEach(entry ->
                            entries.add(new Entry(entry.name(), entry.op().withGoal(Goal.LATENCY), 1, entry.routes())));
            phases.add(new Phase(phase.name(), phase.repeat(), entries, phase.compute()));
        }
        return new Workload(
                workload.name(),
                workload.description(),
                workload.ranks(),
                workload.ranksPerNode(),
                phases,
                workload.notes());
    }
}
