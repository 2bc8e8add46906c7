package org.wireplan.executor.clock;

/** Events that never overtake each other. However many wait, the clock holds only the first. */
public final class DelayLine extends EventFifo<Event> {
    private final Clock clock;
    private double lastNanos;
    private boolean firing;

    public DelayLine(Clock clock) {
        this.clock = clock;
    }

    /** Fires the event at this time, or with the one before it if that is later. */
    public void at(double nanos, Event event) {
        if (nanos > lastNanos) {
            lastNanos = nanos;
        }
        event.dueNanos = lastNanos;
        if (isEmpty() && !firing) {
            clock.at(lastNanos, this);
        }
        addLast(event);
    }

    /** The same, unless the event has nothing to wait for. Then this returns false, and the caller goes on with it. */
    public boolean delays(double nanos, Event event) {
        if (nanos <= clock.now() && isEmpty()) {
            return false;
        }
        at(nanos, event);
        return true;
    }

    @Override
    public void fire() {
        firing = true;
        do {
            take().fire();
        } while (!isEmpty() && clock.skipTo(first().dueNanos));
        firing = false;
        if (!isEmpty()) {
            clock.at(first().dueNanos, this);
        }
    }
}
