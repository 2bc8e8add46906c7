package org.wireplan.executor.fabric;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.Clock;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.clock.Line;
import org.wireplan.executor.clock.Resource;

/**
 * Runs ready work oldest first, one piece at a time. Whatever a job makes ready on its own CPU belongs to the same
 * piece, so a piece runs until it has to wait. A job takes no time unless it calls {@link #spend}. Its own line holds
 * the first jobs of the pieces to come.
 */
final class Cpu extends Line<Event> {
    private final Clock clock;
    private final Noise noise;
    private final Tracer.Lane lane;
    private final Resource time;
    private final Line<Event> piece = new Line<>();
    private final Line<Event> endOfPiece = new Line<>();
    private @Nullable Event afterSpending;
    private boolean awake;
    private boolean inJob;

    Cpu(Fabric fabric, int rank) {
        this.clock = fabric.clock;
        this.noise = fabric.noise;
        this.time = fabric.newResource();
        this.lane = fabric.tracer.cpu(rank);
    }

    void run(Event job) {
        if (inJob) {
            piece.addLast(job);
        } else {
            runAsNewPiece(job);
        }
    }

    void runLast(Event job) {
        if (inJob) {
            endOfPiece.addLast(job);
        } else {
            runAsNewPiece(job);
        }
    }

    void runAsNewPiece(Event job) {
        addLast(job);
        if (!awake) {
            awake = true;
            clock.at(time.earliest(clock.now()), this);
        }
    }

    /** Charges time to the running job. {@code then} runs when it is over, before anything else. */
    void spend(double nanos, String activity, Costs costs, @Nullable Event then) {
        double stretched = noise.stretch(nanos);
        double end = time.take(clock.now(), stretched);
        afterSpending = then;
        lane.add(activity, costs.protocol, end - stretched, end);
    }

    void compute(double nanos) {
        double end = time.take(clock.now(), nanos);
        lane.add("compute", "", end - nanos, end);
    }

    @Override
    public void fire() {
        while (time.freeNanos() <= clock.now() || clock.skipTo(time.freeNanos())) {
            Event job = nextJob();
            if (job == null) {
                awake = false;
                return;
            }
            inJob = true;
            job.fire();
            inJob = false;
        }
        clock.at(time.freeNanos(), this);
    }

    private @Nullable Event nextJob() {
        Event job = afterSpending;
        if (job != null) {
            afterSpending = null;
            return job;
        }
        if (!piece.isEmpty()) {
            return piece.take();
        }
        if (!endOfPiece.isEmpty()) {
            return endOfPiece.take();
        }
        return isEmpty() ? null : take();
    }
}
