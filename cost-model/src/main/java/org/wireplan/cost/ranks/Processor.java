package org.wireplan.cost.ranks;

import java.util.ArrayDeque;
import java.util.Deque;
import org.wireplan.cost.linear.CostKind;

/** A rank's CPU, which runs pieces of work oldest first, and the slots of its queue at the NIC. */
final class Processor {
    private final Timeline timeline;
    private final Deque<Runnable> pieces = new ArrayDeque<>(4);
    private final Deque<Runnable> ready = new ArrayDeque<>(4);
    private final Deque<Runnable> whenAllWait = new ArrayDeque<>(4);
    private final Deque<Runnable> refusedPosts = new ArrayDeque<>(1);
    private final Runnable resume = this::resume;
    private int freeSlots;
    private boolean awake;
    private boolean working;
    private double busyNanos;

    Processor(Timeline timeline, int queueDepth) {
        this.timeline = timeline;
        this.freeSlots = queueDepth;
    }

    /** Within the present piece, if the caller is part of one. */
    void run(Runnable job) {
        join(working ? ready : pieces, job);
    }

    /** The same, but only once all else in the piece has to wait. */
    void runLast(Runnable job) {
        join(working ? whenAllWait : pieces, job);
    }

    void runAsNewPiece(Runnable job) {
        join(pieces, job);
    }

    /** The last thing that a job does. */
    void spend(double nanos, CostKind work, Runnable then) {
        ready.addFirst(then);
        if (nanos > 0) {
            busyNanos += nanos;
            working = false;
            timeline.at(timeline.now() + nanos, work, resume);
        }
    }

    /** Without a free slot, the post runs again when it is handed one. */
    boolean takeSlot(Runnable post) {
        if (freeSlots == 0) {
            refusedPosts.add(post);
            return false;
        }
        freeSlots--;
        return true;
    }

    void freeSlot() {
        if (refusedPosts.isEmpty()) {
            freeSlots++;
        } else {
            run(refusedPosts.remove());
        }
    }

    double busyNanos() {
        return busyNanos;
    }

    private void join(Deque<Runnable> line, Runnable job) {
        line.add(job);
        if (!awake) {
            awake = true;
            timeline.at(timeline.now(), timeline.trail(), resume);
        }
    }

    private void resume() {
        working = true;
        while (working) {
            Runnable job = (!ready.isEmpty() ? ready : whenAllWait.isEmpty() ? pieces : whenAllWait).poll();
            if (job == null) {
                working = false;
                awake = false;
            } else {
                job.run();
            }
        }
    }
}
