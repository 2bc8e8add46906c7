package org.wireplan.executor.fabric;

/** Hears how work that was submitted to a port gets on. It hears of each of the three moments exactly once. */
public interface Listener {
    /** The CPU has come to it. The listener now starts it, skips it, or keeps it to submit again. */
    void begin(Work work);

    void posted(Work work);

    void arrived(Work work);

    void completed(Work work);

    /** It has reached all three moments, and may be used again. */
    void ended(Work work);

    /** The NIC's queue is full, so the post waits. */
    default void refused(Work work) {}

    /** A post that was refused has a slot now. */
    default void accepted(Work work) {}

    /** The transfer did nothing, and will complete with an error. */
    default void failed(Work work) {}

    /** A compare-and-swap found another value, when atomics had stored something this many times at its NIC. */
    default void compareFailed(Work work, long storesSeen) {}
}
