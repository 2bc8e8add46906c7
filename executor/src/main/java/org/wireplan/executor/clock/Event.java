package org.wireplan.executor.clock;

import org.jspecify.annotations.Nullable;

/**
 * Something that waits for a time or for a CPU, and is then fired. One that a CPU fires is called a job. An event is
 * its own link in a queue, so it waits in one place at most.
 */
public abstract class Event {
    @Nullable
    Event next;

    double dueNanos;

    /** In the clock's list, the first event of each time knows the last, so that a search can step over them all. */
    Event lastOfItsTime = this;

    public abstract void fire();

    public static Event of(Runnable action) {
        return new Event() {
            @Override
            public void fire() {
                action.run();
            }
        };
    }
}
