package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.memory.Region;

/** A buffer that a scope keeps from one use to the next. It has only a few, so they form a list. */
final class Held {
    final Slot slot;
    final @Nullable Held next;

    Region region;

    /** In which of its frame's openings a fragment buffer was last handed out. */
    int opening;

    Held(Slot slot, Region region, @Nullable Held next) {
        this.slot = slot;
        this.region = region;
        this.next = next;
    }
}
