package org.wireplan.audit;

/**
 * A library's choice for one operation, beside the planner's.
 *
 * @param rule why the library chose it
 */
public record Rating(
        Demand demand, String protocol, String rule, double timeNanos, String bestProtocol, double bestNanos) {
    private static final double PICOSECOND = 1e-3;

    /** The library's time over the fastest, minus one. It is zero where the library itself is the fastest. */
    public double regret() {
        return timeNanos <= bestNanos ? 0 : timeNanos / Math.max(bestNanos, PICOSECOND) - 1;
    }
}
