package org.wireplan.cost.ranks;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The receiving end of a wire or a bus. Packets of different senders mingle, so all but a train's last arrive as a
 * fluid, and that one waits for whatever has come before it.
 */
final class Inflow {
    private static final int MOST_GAPS = 8;

    private static final class Gap {
        final double from;
        double to;

        Gap(double from, double to) {
            this.from = from;
            this.to = to;
        }
    }

    private final Deque<Gap> gaps = new ArrayDeque<>();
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

    /** When a packet is received whose last byte arrives now. It also uses the time that shorter ones have left idle since its first. */
    double take(double nanos, double packetNanos) {
        advance(nanos);
        double began = nanos - packetNanos;
        double due = packetNanos;
        if (gaps.size() > MOST_GAPS) {
            gaps.removeFirst();
        }
        for (Gap gap : gaps) {
            double filled = Math.min(due, Math.max(0, gap.to - Math.max(gap.from, began)));
            gap.to -= filled;
            due -= filled;
        }
        if (doneNanos < began) {
            gaps.add(new Gap(doneNanos, began));
        }
        doneNanos = Math.max(nanos, doneNanos + due);
        return doneNanos;
    }

    private void advance(double nanos) {
        if (trains > 0) {
            doneNanos = Math.max(nanos, doneNanos + rate * (nanos - changedNanos));
        }
        changedNanos = nanos;
    }
}
