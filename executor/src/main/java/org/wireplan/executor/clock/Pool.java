package org.wireplan.executor.clock;

import org.jspecify.annotations.Nullable;

/** Events that are done with, kept for later use. The last one in is the first out, as it is still in the cache. */
public final class Pool<T extends Event> {
    private @Nullable T top;

    public void add(T event) {
        event.next = top;
        top = event;
    }

    @SuppressWarnings("unchecked") // only add links its events
    public @Nullable T poll() {
        T event = top;
        if (event != null) {
            top = (T) event.next;
            event.next = null;
        }
        return event;
    }
}
