package org.wireplan.executor.clock;

/** Hardware that serves one thing at a time, in the order of asking. */
public final class Resource {
    private double freeNanos;
    private double busyNanos;

    /** Takes it for a while, from {@code earliestNanos} or as soon after as it is free, and returns the end. */
    public double take(double earliestNanos, double nanos) {
        freeNanos = earliest(earliestNanos) + nanos;
        busyNanos += nanos;
        return freeNanos;
    }

    /** The same for work that can have gone on unseen, so that it ends at {@code endNanos} unless it had to queue.
     * Beside those {@code nanos}, it has done {@code doneNanos} in idle time that lies behind it. */
    public double takeUntil(double endNanos, double nanos, double doneNanos) {
        busyNanos += doneNanos;
        double queued = freeNanos + nanos;
        // Back-to-back work ends on time but for rounding, which must not look like a queue.
        freeNanos = busyNanos == 0 || queued <= endNanos * (1 + 0x1p-48) ? endNanos : queued;
        busyNanos += nanos;
        return freeNanos;
    }

    public double earliest(double wantedNanos) {
        return wantedNanos > freeNanos ? wantedNanos : freeNanos;
    }

    public double freeNanos() {
        return freeNanos;
    }

    public double busyNanos() {
        return busyNanos;
    }
}
