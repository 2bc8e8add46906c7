package org.wireplan.executor.fabric;

import org.wireplan.executor.clock.Resource;

/**
 * The receiving end of a rail. It hears of a packet with its last byte, so a short one may have come and gone while a
 * long one was arriving. The long one then takes the idle time on both sides of it.
 */
final class Receiver {
    private static final int REMEMBERED = 8;

    private final Resource resource;

    /** The starts and ends of the latest idle spells, in a ring. */
    private final double[] idle = new double[2 * REMEMBERED];

    private int oldest;

    /** No idle spell ends after this. */
    private double idleUntil;

    Receiver(Resource resource) {
        this.resource = resource;
    }

    /** When a packet is received whose last byte arrives now. */
    double take(double now, double nanos) {
        double first = now - nanos;
        double free = resource.freeNanos();
        if (first > free) {
            idle[oldest] = free;
            idle[oldest + 1] = first;
            idleUntil = first;
            oldest = (oldest + 2) % (2 * REMEMBERED);
            return resource.takeUntil(now, nanos, 0);
        }
        double left = nanos;
        for (int i = 0; first < idleUntil && i < idle.length; i += 2) {
            int spell = (oldest + i) % idle.length;
            double from = Math.max(first, idle[spell]);
            double used = Math.min(left, idle[spell + 1] - from);
            if (used > 0) {
                left -= used;
                idle[spell + 1] -= used;
            }
        }
        return resource.takeUntil(now, left, nanos - left);
    }
}
