package org.wireplan.diagnose;

import org.wireplan.measurement.Point;

/**
 * A step or a fall, before anything is said of its cause.
 *
 * @param slopeBelow nanoseconds per byte on the way to it
 * @param slopeAbove the same after it
 */
record Break(Point below, Point above, boolean falls, double factor, double slopeBelow, double slopeAbove) {
    Point slowSide() {
        return falls ? below : above;
    }

    double gainNanos() {
        return slowSide().nanos() * (1 - 1 / factor);
    }

    /** Whether a limit of this many bytes, the last size of the lower protocol, lies in it. */
    boolean spans(long limitBytes) {
        return below.sizeBytes() <= limitBytes && limitBytes < above.sizeBytes();
    }

    /** The time that the upper protocol's trend gives at a smaller size, if its fixed cost is at least this. */
    double upperTrendAt(long sizeBytes, double leastFixedNanos) {
        double slope = Math.min(slopeAbove, (above.nanos() - leastFixedNanos) / above.sizeBytes());
        return above.nanos() + slope * (sizeBytes - above.sizeBytes());
    }
}
