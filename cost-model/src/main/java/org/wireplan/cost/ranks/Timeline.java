package org.wireplan.cost.ranks;

import java.util.EnumMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Path;

/** Simulated time. Each event remembers the work that led to it, so that the last one knows the critical path. */
final class Timeline {
    /** The work that led to a moment, latest first. */
    static final class Trail {
        private final @Nullable Trail before;
        private final CostKind work;
        private final double nanos;

        private Trail(@Nullable Trail before, CostKind work, double nanos) {
            this.before = before;
            this.work = work;
            this.nanos = nanos;
        }

        Trail then(CostKind next, double nextNanos) {
            return nextNanos <= 0 ? this : new Trail(this, next, nextNanos);
        }

        Path path() {
            Map<CostKind, double[]> sums = new EnumMap<>(CostKind.class);
            for (Trail each = this; each != null; each = each.before) {
                sums.computeIfAbsent(each.work, first -> new double[1])[0] += each.nanos;
            }
            Path path = Path.ZERO;
            for (Map.Entry<CostKind, double[]> sum : sums.entrySet()) {
                path = path.plus(Path.of(sum.getKey(), sum.getValue()[0]));
            }
            return path;
        }
    }

    /** Events of one time are mostly chained, in the order of adding, and share a place in the queue. */
    private static final class Event implements Comparable<Event> {
        final double nanos;
        final long order;
        final Trail trail;
        final Runnable action;

        @Nullable
        Event next;

        boolean hasRun;

        Event(double nanos, long order, Trail trail, Runnable action) {
            this.nanos = nanos;
            this.order = order;
            this.trail = trail;
            this.action = action;
        }

        @Override
        public int compareTo(Event other) {
            return nanos == other.nanos ? Long.compare(order, other.order) : nanos < other.nanos ? -1 : 1;
        }
    }

    /** Ranks in step add their events at the same few times, in turns. */
    private static final int CHAINS = 8;

    private final PriorityQueue<Event> events = new PriorityQueue<>();

    /** The last events of the newest chains. */
    private final @Nullable Event[] chainEnds = new Event[CHAINS];

    private int oldestChain;
    private long scheduled;
    private double now;
    private Trail trail = new Trail(null, CostKind.QUEUEING, 0);

    double now() {
        return now;
    }

    Trail trail() {
        return trail;
    }

    /** The time from now until then counts as this kind of work. */
    void at(double nanos, CostKind work, Runnable action) {
        at(nanos, trail.then(work, nanos - now), action);
    }

    void at(double nanos, Trail way, Runnable action) {
        Event event = new Event(nanos, scheduled++, way, action);
        for (int i = 0; i < CHAINS; i++) {
            Event end = chainEnds[i];
            if (end != null && end.nanos == nanos && !end.hasRun) {
                end.next = event;
                chainEnds[i] = event;
                return;
            }
        }
        chainEnds[oldestChain] = event;
        oldestChain = (oldestChain + 1) % CHAINS;
        events.add(event);
    }

    void run() {
        for (Event first = events.poll(); first != null; first = events.poll()) {
            for (Event each = first; each != null; each = each.next) {
                now = each.nanos;
                trail = each.trail;
                each.action.run();
                each.hasRun = true;
            }
        }
    }
}
