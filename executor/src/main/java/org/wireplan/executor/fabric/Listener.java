package org.wireplan.executor.fabric;

import org.wireplan.schedule.Until;

/** Hears how work that was given to a port gets on. It hears each moment exactly once. */
public interface Listener {
    void reached(Until moment);

    /** The NIC's queue is full, so the post waits. */
    default void refused() {}

    /** A post that was refused has a slot now. */
    default void accepted() {}

    /** The transfer did nothing, and will complete with an error. */
    default void failed() {}

    /** A compare-and-swap found another value, when atomics had stored something this many times at its NIC. */
    default void compareFailed(long storesSeen) {}
}
