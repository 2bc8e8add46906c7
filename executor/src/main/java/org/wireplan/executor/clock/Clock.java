package org.wireplan.executor.clock;

import org.jspecify.annotations.Nullable;

/**
 * Simulated time, and the events to come. Events at one time fire in the order in which they were scheduled.
 *
 * <p>Two ranks have only a handful of events, which a sorted list serves fastest. Once there are more, they wait in an
 * {@link Agenda}, and the list holds only those of the present time.
 */
public final class Clock {
    private static final int MAX_LIST_STEPS = 8;

    private @Nullable Event first;
    private @Nullable Agenda agenda;
    private double now;
    private boolean paused;

    public double now() {
        return now;
    }

    public void at(double nanos, Event event) {
        event.dueNanos = nanos;
        if (agenda != null) {
            agenda.add(event);
        } else if (first == null || nanos < first.dueNanos) {
            event.next = first;
            first = event;
        } else {
            insertAfter(first, event);
        }
    }

    private void insertAfter(Event start, Event event) {
        Event before = start;
        int steps = 0;
        while (before.next != null && before.next.dueNanos <= event.dueNanos) {
            before = before.next;
            steps++;
        }
        event.next = before.next;
        before.next = event;
        if (steps > MAX_LIST_STEPS) {
            openAgenda();
        }
    }

    private void openAgenda() {
        agenda = new Agenda();
        while (first != null) {
            agenda.add(take(first));
        }
    }

    /** Moves straight to a time if nothing else happens first, which spares the caller an event. */
    public boolean skipTo(double nanos) {
        if (paused || (first != null ? first.dueNanos <= nanos : agenda != null && agenda.hasAnyBy(nanos))) {
            return false;
        }
        now = nanos;
        return true;
    }

    /** Makes {@link #run} return after the present event. */
    public void pause() {
        paused = true;
    }

    public boolean isIdle() {
        return first == null && (agenda == null || agenda.isEmpty());
    }

    /** Fires events until none is left, or one of them pauses the clock. */
    public void run() {
        paused = false;
        while (!paused && fireNext()) {}
    }

    private boolean fireNext() {
        Event event = first;
        if (event == null) {
            if (agenda == null || agenda.isEmpty()) {
                return false;
            }
            event = agenda.takeChain();
        }
        now = event.dueNanos;
        take(event).fire();
        return true;
    }

    private Event take(Event head) {
        first = head.next;
        head.next = null;
        return head;
    }
}
