package org.wireplan.executor.fabric;

import java.util.SplittableRandom;

/** Draws the faults of a run. Its figures are those of the public {@code Faults}. */
public final class Noise {
    private final double jitter;
    private final double stallRate;
    private final double stallNanos;
    private final double failureRate;
    private final SplittableRandom random;

    public Noise(double jitter, double stallRate, double stallNanos, double failureRate, long seed) {
        this.jitter = jitter;
        this.stallRate = stallRate;
        this.stallNanos = stallNanos;
        this.failureRate = failureRate;
        this.random = new SplittableRandom(seed);
    }

    boolean jitters() {
        return jitter != 0;
    }

    /** StrictMath gives the same bits on every JVM, and so the same trace. */
    double stretch(double nanos) {
        return jitter == 0 ? nanos : nanos * (1 - jitter * StrictMath.log(1 - random.nextDouble()));
    }

    double stallNanos() {
        return happens(stallRate) ? stallNanos : 0;
    }

    boolean fails() {
        return happens(failureRate);
    }

    private boolean happens(double chance) {
        return chance > 0 && random.nextDouble() < chance;
    }
}
