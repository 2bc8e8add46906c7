package org.wireplan.executor.load;

import org.wireplan.executor.check.Findings;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.executor.fabric.Fabric;
import org.wireplan.executor.interpreter.Barrier;
import org.wireplan.schedule.Rounds;

/** Barriers in a row: each starts when the last rank has left the one before. */
final class BarrierDriver implements Driver, Barrier.Owner {
    private final Findings findings;
    private final Fabric fabric;
    private final Costs costs;
    private final Rounds flow;
    private final Event next = Event.of(this::start);
    private long unstarted;
    private int ranksInside;
    private double endNanos;
    private boolean broken;

    BarrierDriver(Findings findings, Fabric fabric, Costs costs, Rounds flow, long count) {
        this.findings = findings;
        this.fabric = fabric;
        this.costs = costs;
        this.flow = flow;
        this.unstarted = count;
    }

    @Override
    public void start() {
        unstarted--;
        int ranks = costs.op.conditions().ranks();
        ranksInside = ranks;
        Barrier barrier = new Barrier(fabric::port, costs, flow, this);
        for (int rank = 0; rank < ranks; rank++) {
            barrier.notifyFrom(rank);
        }
    }

    @Override
    public void released(int rank) {
        endNanos = fabric.clock.now();
        if (--ranksInside == 0 && unstarted > 0) {
            fabric.clock.at(endNanos, next);
        }
    }

    @Override
    public void broken(String problem) {
        broken = true;
        findings.report(costs.protocol + ": " + problem + ".");
    }

    @Override
    public Milestones finish() {
        if (ranksInside > 0 && !broken) {
            findings.report("Deadlock: " + ranksInside + " ranks wait for a barrier's message that nobody sends.");
        }
        return Milestones.allAt(endNanos);
    }
}
