package org.wireplan.executor.fabric;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.Clock;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.clock.EventFifo;

/**
 * Runs ready work oldest first, one piece at a time. Whatever a job makes ready on its own CPU belongs to the same
 * piece, so a piece runs until it has to wait. A job takes no time unless it calls {@link #spend}. Its own line holds
 * the first jobs of the pieces to come.
 */
final class Cpu extends EventFifo<Event> {
    private final Clock clock;
    private final Noise noise;
    final Tracer.Lane lane;

    /** Whether time is spent just as asked, and leaves no trace. */
    private final boolean plain;

    /** A piece mostly has one job ready at a time. That is kept here, ahead of the two lines, to spare them. */
    private @Nullable Event nextJob;

    private final EventFifo<Event> piece = new EventFifo<>();
    private final EventFifo<Event> endOfPiece = new EventFifo<>();
    private int jobsInLines;
    private double freeNanos;
    private double busyNanos;
    private boolean awake;
    private boolean inJob;

    Cpu(Fabric fabric, int rank) {
        this.clock = fabric.clock;
        this.noise = fabric.noise;
        this.lane = fabric.tracer.cpu(rank);
        this.plain = fabric.isPlain();
    }

    void run(Event job) {
        if (!inJob) {
            runAsNewPiece(job);
        } else if (nextJob == null && jobsInLines == 0) {
            nextJob = job;
        } else {
            piece.addLast(job);
            jobsInLines++;
        }
    }

    void runLast(Event job) {
        if (inJob) {
            endOfPiece.addLast(job);
            jobsInLines++;
        } else {
            runAsNewPiece(job);
        }
    }

    void runAsNewPiece(Event job) {
        addLast(job);
        if (!awake) {
            awake = true;
            clock.at(Math.max(freeNanos, clock.now()), this);
        }
    }

    /** Charges time to the running job. {@code then} runs when it is over, before anything else. */
    void spend(double nanos, String activity, Costs costs, Event then) {
        spend(nanos, activity, costs);
        if (nextJob != null) {
            piece.addFirst(nextJob);
            jobsInLines++;
        }
        nextJob = then;
    }

    void spend(double nanos, String activity, Costs costs) {
        if (plain) {
            occupy(nanos);
        } else {
            occupy(noise.stretch(nanos), activity, costs.protocol);
        }
    }

    void compute(double nanos) {
        occupy(nanos, "compute", "");
    }

    private void occupy(double nanos, String activity, String protocol) {
        occupy(nanos);
        lane.add(activity, protocol, freeNanos - nanos, freeNanos);
    }

    private void occupy(double nanos) {
        freeNanos = (clock.now() > freeNanos ? clock.now() : freeNanos) + nanos;
        busyNanos += nanos;
    }

    double endOfJobNanos() {
        return inJob ? freeNanos : 0;
    }

    double busyNanos() {
        return busyNanos;
    }

    @Override
    public void fire() {
        inJob = true;
        while (freeNanos <= clock.now() || clock.skipTo(freeNanos)) {
            Event job = nextJob != null ? nextJob : takeFromLines();
            if (job == null) {
                inJob = false;
                awake = false;
                return;
            }
            nextJob = null;
            job.fire();
        }
        inJob = false;
        clock.at(freeNanos, this);
    }

    private @Nullable Event takeFromLines() {
        if (jobsInLines == 0) {
            return isEmpty() ? null : take();
        }
        jobsInLines--;
        return (piece.isEmpty() ? endOfPiece : piece).take();
    }
}
