package org.wireplan.executor.clock;

import org.jspecify.annotations.Nullable;

/**
 * Simulated time, and the events to come. Events at one time fire in the order in which they were scheduled.
 *
 * <p>Two ranks have events at only a handful of times, and so have any number of ranks in step. A sorted list serves
 * those fastest. It holds the next few times, and all later events wait in an {@link EventQueue}.
 */
public final class Clock {
    private static final int LISTED_TIMES = 12;

    private @Nullable Event first;
    private @Nullable EventQueue events;

    /** When the event queue starts. It is NaN while that is empty, so that no comparison with it holds. */
    private double agendaNanos = Double.NaN;

    /** The first event of the last time that got a second. Ranks in step go on to add many more there. */
    private @Nullable Event crowded;

    private double crowdedNanos;
    private double now;
    private boolean paused;

    public double now() {
        return now;
    }

    public void at(double nanos, Event event) {
        event.dueNanos = nanos;
        event.lastOfItsTime = event;
        if (nanos >= agendaNanos) {
            events().add(event);
        } else if (first == null || nanos < first.dueNanos) {
            event.next = first;
            first = event;
        } else if (nanos == crowdedNanos && nanos > now && crowded != null) {
            link(crowded.lastOfItsTime, event);
            crowded.lastOfItsTime = event;
        } else {
            insertAfter(first, event);
        }
    }

    private void insertAfter(Event start, Event event) {
        Event leader = start;
        Event before = leader.lastOfItsTime;
        int times = 1;
        for (Event next = before.next; next != null && next.dueNanos <= event.dueNanos; next = before.next) {
            leader = next;
            before = leader.lastOfItsTime;
            times++;
        }
        link(before, event);
        if (leader.dueNanos == event.dueNanos) {
            leader.lastOfItsTime = event;
            crowded = leader;
            crowdedNanos = event.dueNanos;
        } else if (times > LISTED_TIMES) {
            moveToAgendaAllAfter(before);
        }
    }

    private static void link(Event before, Event event) {
        event.next = before.next;
        before.next = event;
    }

    private void moveToAgendaAllAfter(Event lastKept) {
        EventQueue later = events();
        for (Event event = lastKept.next; event != null; event = lastKept.next) {
            lastKept.next = event.next;
            event.next = null;
            later.add(event);
        }
        agendaNanos = later.firstNanos();
    }

    /** Fills the empty list from the event queue, and returns its first event. */
    private Event refill() {
        EventQueue later = events();
        Event head = later.takeChain();
        Event leader = head;
        leader.lastOfItsTime = endOf(head);
        for (int times = 1; ; ) {
            agendaNanos = later.firstNanos();
            boolean sameTime = agendaNanos == leader.dueNanos;
            if (!sameTime && (Double.isNaN(agendaNanos) || times++ == LISTED_TIMES)) {
                return head;
            }
            Event chain = later.takeChain();
            leader.lastOfItsTime.next = chain;
            leader = sameTime ? leader : chain;
            leader.lastOfItsTime = endOf(chain);
        }
    }

    private static Event endOf(Event chain) {
        Event last = chain;
        while (last.next != null) {
            last = last.next;
        }
        return last;
    }

    private EventQueue events() {
        if (events == null) {
            events = new EventQueue();
        }
        return events;
    }

    /** Moves straight to a time if nothing else happens first, which spares the caller an event. */
    public boolean skipTo(double nanos) {
        if ((first == null ? agendaNanos : first.dueNanos) <= nanos || paused) {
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
        return first == null && Double.isNaN(agendaNanos);
    }

    /** Fires events until none is left, or one of them pauses the clock. */
    public void run() {
        paused = false;
        while (!paused && !isIdle()) {
            Event event = first == null ? refill() : first;
            first = event.next;
            if (first != null && event.lastOfItsTime != event) {
                first.lastOfItsTime = event.lastOfItsTime;
            }
            event.next = null;
            now = event.dueNanos;
            event.fire();
        }
    }
}
