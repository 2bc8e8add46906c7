package org.wireplan.operation;

import java.util.OptionalDouble;

/**
 * What the target is doing when the operation starts.
 *
 * @param busyNanos it computes this long, once, from time zero, before it polls
 * @param lateReceiveNanos if present, a send finds no receive: it is posted at this time, or just after the message
 *     has arrived if that is later
 */
public record TargetState(double busyNanos, ProgressMode progress, OptionalDouble lateReceiveNanos) {
    /** Polling, with its receive posted. */
    public static final TargetState READY = new TargetState(0, ProgressMode.MANUAL, OptionalDouble.empty());

    public TargetState busyFor(double nanos) {
        return new TargetState(nanos, progress, lateReceiveNanos);
    }

    public TargetState withProgressThread() {
        return with(ProgressMode.THREAD);
    }

    public TargetState with(ProgressMode mode) {
        return new TargetState(busyNanos, mode, lateReceiveNanos);
    }

    public boolean progressThread() {
        return progress == ProgressMode.THREAD;
    }

    public TargetState receivingLate(double nanos) {
        return new TargetState(busyNanos, progress, OptionalDouble.of(nanos));
    }
}
