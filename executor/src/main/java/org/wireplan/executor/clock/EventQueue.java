package org.wireplan.executor.clock;

import java.util.Arrays;

/**
 * A binary heap of events, by their time and then by their order of adding. Ranks in step make thousands of events at
 * one time, so those are chained to share an entry.
 */
final class EventQueue {
    private static final int RECENT_BITS = 6;
    private static final int FIRST_CAPACITY = 32;

    private Event[] chains = new Event[FIRST_CAPACITY];
    private double[] times = new double[FIRST_CAPACITY];
    private long[] tickets = new long[FIRST_CAPACITY];
    private int size;
    private long nextTicket;

    /** By a hash of their time, the last events of the newest chains, and those times. */
    private final Event[] chainEnds = new Event[1 << RECENT_BITS];

    private final double[] chainTimes = new double[1 << RECENT_BITS];

    EventQueue() {
        Arrays.fill(chainTimes, Double.NaN);
    }

    /** Or NaN if it is empty. */
    double firstNanos() {
        return size == 0 ? Double.NaN : times[0];
    }

    void add(Event event) {
        int slot = slot(event.dueNanos);
        if (chainTimes[slot] == event.dueNanos) {
            chainEnds[slot].next = event;
        } else {
            chainTimes[slot] = event.dueNanos;
            startChain(event);
        }
        chainEnds[slot] = event;
    }

    private void startChain(Event event) {
        if (size == chains.length) {
            chains = Arrays.copyOf(chains, 2 * size);
            times = Arrays.copyOf(times, 2 * size);
            tickets = Arrays.copyOf(tickets, 2 * size);
        }
        int hole = size++;
        while (hole > 0 && event.dueNanos < times[(hole - 1) / 2]) {
            move((hole - 1) / 2, hole);
            hole = (hole - 1) / 2;
        }
        chains[hole] = event;
        times[hole] = event.dueNanos;
        tickets[hole] = nextTicket++;
    }

    /** The first event, still linked to the others of its chain. No event joins that chain any more. */
    Event takeChain() {
        Event first = chains[0];
        if (chainTimes[slot(times[0])] == times[0]) {
            chainTimes[slot(times[0])] = Double.NaN;
        }
        int last = --size;
        int hole = 0;
        for (int child = 1; child < last; child = 2 * hole + 1) {
            if (child + 1 < last && precedes(child + 1, child)) {
                child++;
            }
            if (!precedes(child, last)) {
                break;
            }
            move(child, hole);
            hole = child;
        }
        move(last, hole);
        return first;
    }

    private static int slot(double nanos) {
        return (int) ((Double.doubleToRawLongBits(nanos) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - RECENT_BITS));
    }

    private void move(int from, int to) {
        chains[to] = chains[from];
        times[to] = times[from];
        tickets[to] = tickets[from];
    }

    private boolean precedes(int a, int b) {
        return times[a] < times[b] || (times[a] == times[b] && tickets[a] < tickets[b]);
    }
}
