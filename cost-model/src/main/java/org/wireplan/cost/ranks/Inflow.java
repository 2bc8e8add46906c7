package org.wireplan.cost.ranks;

/**
 * The receiving end of a wire or a bus. Packets of different senders mingle, so all but a train's last arrive as a
 * fluid, and that one waits for whatever has come before it.
 */
final class Inflow {
    private double doneNanos = Double.NEGATIVE_INFINITY;
    private double changedNanos;
    private double rate;
    private int trains;

    /** A train begins to arrive, and brings this much work in each nanosecond. */
    void open(double nanos, double workRate) {
        advance(nanos);
        doneNanos = Math.max(doneNanos, nanos);
        rate += workRate;
        trains++;
    }

    void close(double nanos, double workRate) {
        advance(nanos);
        rate = --trains == 0 ? 0 : rate - workRate;
    }

    /** When a packet is received whose last byte arrives now. */
    double take(double nanos, double packetNanos) {
        advance(nanos);
        doneNanos = Math.max(nanos, doneNanos + packetNanos);
        return doneNanos;
    }

    private void advance(double nanos) {
        if (trains > 0) {
            doneNanos = Math.max(nanos, doneNanos + rate * (nanos - changedNanos));
        }
        changedNanos = nanos;
    }
}
