package org.wireplan.workload;

import org.wireplan.input.InputException;

/** The time for which every rank computes in a phase. */
public record Compute(double nanos, Overlap overlap) {
    public static final Compute NONE = new Compute(0, Overlap.NONE);

    /** How it goes with the phase's communication. */
    public enum Overlap {
        /** It comes first. */
        NONE,
        /** A rank starts its operations, and then computes without taking any message or completion. */
        POLLED,
        /** A progress thread communicates meanwhile, or the GPU computes and leaves the CPU to do so. */
        FREE
    }

    public Compute {
        if (!(nanos >= 0 && Double.isFinite(nanos))) {
            throw new InputException("A rank cannot compute for " + nanos + " ns.");
        }
    }

    /** How long it keeps each rank's CPU from communication that is under way. */
    public double holdsCpuNanos() {
        return overlap == Overlap.POLLED ? nanos : 0;
    }
}
