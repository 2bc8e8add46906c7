package org.wireplan.executor.load;

import org.wireplan.profile.Goal;

/** When the last operation of a run reached each milestone. */
public record Milestones(double sourceFreeNanos, double deliveredNanos, double completeNanos) {
    static Milestones allAt(double nanos) {
        return new Milestones(nanos, nanos, nanos);
    }

    /** The mean over {@code uses} runs, of which only the first differs. */
    public static double mean(double firstNanos, double laterNanos, long uses) {
        return laterNanos + (firstNanos - laterNanos) / uses;
    }

    public Milestones meanWith(Milestones later, long uses) {
        return new Milestones(
                mean(sourceFreeNanos, later.sourceFreeNanos, uses),
                mean(deliveredNanos, later.deliveredNanos, uses),
                mean(completeNanos, later.completeNanos, uses));
    }

    Milestones latest(Milestones other) {
        return new Milestones(
                Math.max(sourceFreeNanos, other.sourceFreeNanos),
                Math.max(deliveredNanos, other.deliveredNanos),
                Math.max(completeNanos, other.completeNanos));
    }

    public double of(Goal goal) {
        return switch (goal) {
            case LOCAL -> sourceFreeNanos;
            case DELIVERY -> deliveredNanos;
            case LATENCY, THROUGHPUT -> completeNanos;
        };
    }
}
