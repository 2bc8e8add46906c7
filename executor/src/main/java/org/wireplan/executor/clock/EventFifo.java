package org.wireplan.executor.clock;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A queue of events that allocates nothing. As an event itself, it serves the first of them. */
public class EventFifo<T extends Event> extends Event {
    private @Nullable T head;
    private @Nullable T tail;

    public final boolean isEmpty() {
        return head == null;
    }

    public final void addLast(T event) {
        if (head == null || tail == null) {
            head = event;
        } else {
            tail.next = event;
        }
        tail = event;
    }

    public final void addFirst(T event) {
        if (head == null) {
            tail = event;
        }
        event.next = head;
        head = event;
    }

    public final T first() {
        return Objects.requireNonNull(head);
    }

    @SuppressWarnings("unchecked") // only this class links its events
    public final T take() {
        T first = first();
        head = (T) first.next;
        first.next = null;
        return first;
    }

    @Override
    public void fire() {
        take().fire();
    }
}
